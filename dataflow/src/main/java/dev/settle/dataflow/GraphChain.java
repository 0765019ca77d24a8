package dev.settle.dataflow;

import java.util.List;

/**
 * How a fact got from one of its origins to a vertex of a JGraphT graph.
 *
 * @param <V> the type of a vertex
 * @param <T> the type of a fact
 */
public interface GraphChain<V, T> {
  /**
   * A vertex that made a fact, or that the fact passed.
   *
   * @param fact the part that the chain follows, as it goes on from the vertex. In the last step,
   *     it is the part that was asked about.
   */
  record Hop<V, T>(V vertex, T fact) {}

  /**
   * Returns where the fact arose: at a vertex's boundary, in its transfer function, or on an edge
   * that carries facts from it. The step's fact is the part as it arose.
   */
  Hop<V, T> origin();

  /** Returns every step, from the origin to the vertex that was asked about. */
  List<Hop<V, T>> steps();
}
