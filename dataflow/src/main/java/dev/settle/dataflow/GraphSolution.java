package dev.settle.dataflow;

/**
 * The facts that a {@link Solver} found on a JGraphT graph. "Before" and "after" follow the edges,
 * whichever way the analysis ran. Both refuse a vertex that was not in the graph.
 *
 * @param <V> the type of a vertex
 * @param <T> the type of a fact
 */
public interface GraphSolution<V, T> {
  /** Returns the fact on the side of the vertex's incoming edges. */
  T before(V vertex);

  /** Returns the fact on the side of the vertex's outgoing edges. */
  T after(V vertex);
}
