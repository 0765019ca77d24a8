package dev.settle.graph.algo;

import java.util.function.IntConsumer;

/**
 * The counting half of Kahn's algorithm: it says which nodes become ready as others finish. The
 * caller keeps the ready nodes and chooses among them, as a list scheduler does. For a choice that
 * is known beforehand, see {@link TopologicalOrder}.
 */
public final class ReadyNodes {
  private final IntGraph successors;

  /** How many more of its incoming edges each node waits for. */
  private final int[] awaited;

  /** Makes each node wait for all of its incoming edges. */
  public ReadyNodes(IntGraph successors) {
    this(successors, successors.inDegrees());
  }

  /** Makes node {@code n} wait for any {@code awaited[n]} of its incoming edges. */
  ReadyNodes(IntGraph successors, int[] awaited) {
    this.successors = successors;
    this.awaited = awaited.clone();
  }

  /** Returns whether a node waits for nothing, or for nothing more. */
  public boolean isReady(int node) {
    return awaited[node] <= 0;
  }

  /** Finishes a node, and gives each node that this makes ready to {@code onReady}, once. */
  public void finish(int node, IntConsumer onReady) {
    for (int edge = successors.start(node); edge < successors.end(node); edge++) {
      int successor = successors.neighbour(edge);
      if (--awaited[successor] == 0) {
        onReady.accept(successor);
      }
    }
  }
}
