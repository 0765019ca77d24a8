package dev.settle.dataflow;

import java.util.Collection;
import java.util.List;

/**
 * The facts that a {@link Solver} found on a JGraphT graph, joined over their contexts. They go on
 * describing the graph as it was until {@link #update} is called. "Before" and "after" follow the
 * edges, whichever way the analysis ran. Every method refuses a vertex that was not in the graph.
 *
 * <p>Several threads may read a solution, provided that none updates it.
 *
 * @param <V> the type of a vertex
 * @param <T> the type of a fact
 */
public interface GraphSolution<V, T> {
  /** Returns the fact on the side of the vertex's incoming edges. */
  T before(V vertex);

  /** Returns the fact on the side of the vertex's outgoing edges. */
  T after(V vertex);

  /**
   * Returns the facts of an analysis that this one reads, directly or not. An update of either
   * solution updates both.
   *
   * @throws IllegalArgumentException if the analysis was no part of the solve
   */
  <U> GraphSolution<V, U> of(GraphAnalysis<V, ?, U> other);

  /**
   * Returns a chain from each origin of the fact before a vertex. A fact that is bottom has no
   * origin. As far as the solver kept callers apart, a chain returns to the call that it came from.
   */
  default List<GraphChain<V, T>> whyBefore(V vertex) {
    return whyBefore(vertex, before(vertex));
  }

  /**
   * Explains only a part of the fact before a vertex, such as one member of a set. What the fact
   * does not cover has no origin. If the lattice cannot split facts, the whole one is explained.
   */
  List<GraphChain<V, T>> whyBefore(V vertex, T part);

  /** As {@link #whyBefore(Object)}, for the fact after a vertex. */
  default List<GraphChain<V, T>> whyAfter(V vertex) {
    return whyAfter(vertex, after(vertex));
  }

  /** As {@link #whyBefore(Object, Object)}, for the fact after a vertex. */
  List<GraphChain<V, T>> whyAfter(V vertex, T part);

  /**
   * Brings this solution up to date after edits. It then equals a fresh solve, having visited only
   * what the edits may affect. Vertices and edges that came or went, and edges whose role changed,
   * are found by one pass over the graph. After such an edit, an analysis whose calls are all
   * matched is solved again. If an update fails, the next solves everything again.
   *
   * @param changed the vertices at which a transfer function or a boundary now gives other answers,
   *     and either end of each edge at which an edge function does. The solver cannot see that.
   * @return this solution
   */
  GraphSolution<V, T> update(Collection<? extends V> changed);

  /** Returns the number of visits that the solve, or the latest update, made. */
  long visits();
}
