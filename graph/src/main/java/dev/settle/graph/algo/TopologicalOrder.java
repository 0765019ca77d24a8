package dev.settle.graph.algo;

import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * Kahn's algorithm, with a fixed preference among the nodes that are ready.
 *
 * <p>Nodes on a cycle, and those after one, never become ready and are left out. So an order is
 * shorter than the graph exactly when there is a cycle, which {@link Cycles} can show.
 */
public final class TopologicalOrder {
  private final ReadyNodes nodes;
  private final IntUnaryOperator nodeAt;
  private final IntUnaryOperator rankOf;

  /** The ranks of the nodes that became ready after the scan had passed them. */
  private final PriorityQueue<Integer> passedOver = new PriorityQueue<>();

  private int scanned;

  private TopologicalOrder(ReadyNodes nodes, IntUnaryOperator nodeAt, IntUnaryOperator rankOf) {
    this.nodes = nodes;
    this.nodeAt = nodeAt;
    this.rankOf = rankOf;
  }

  /** Returns the order of always taking the ready node with the least number. */
  public static int[] of(IntGraph successors) {
    return awaiting(successors, successors.inDegrees());
  }

  /**
   * Returns an order like {@link #of}, in which node {@code n} is ready after any {@code
   * awaited[n]} of its incoming edges. This lets the head of a loop start without its back edge.
   */
  public static int[] awaiting(IntGraph successors, int[] awaited) {
    IntUnaryOperator same = IntUnaryOperator.identity();
    ReadyNodes nodes = new ReadyNodes(successors, awaited);
    return new TopologicalOrder(nodes, same, same).list(successors.size());
  }

  /**
   * Returns the order of always taking the ready node that comes first in {@code preference}, which
   * lists every node once.
   */
  public static int[] preferring(IntGraph successors, int[] preference) {
    int[] ranks = positions(preference);
    ReadyNodes nodes = new ReadyNodes(successors);
    return new TopologicalOrder(nodes, rank -> preference[rank], node -> ranks[node])
        .list(successors.size());
  }

  /** Returns the position of each node in an order that lists every node once. */
  public static int[] positions(int[] order) {
    int[] positions = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      positions[order[i]] = i;
    }
    return positions;
  }

  /** Scans the nodes by rank, so a graph that is already in order never touches the queue. */
  private int[] list(int size) {
    int[] order = new int[size];
    int count = 0;
    IntConsumer onReady = this::queueIfPassed;
    for (scanned = 0; scanned < size; scanned++) {
      int first = nodeAt.applyAsInt(scanned);
      if (!nodes.isReady(first)) {
        continue;
      }
      order[count++] = first;
      nodes.finish(first, onReady);
      while (!passedOver.isEmpty()) {
        int node = nodeAt.applyAsInt(passedOver.remove());
        order[count++] = node;
        nodes.finish(node, onReady);
      }
    }
    return count == size ? order : Arrays.copyOf(order, count);
  }

  private void queueIfPassed(int node) {
    int rank = rankOf.applyAsInt(node);
    if (rank < scanned) {
      passedOver.add(rank);
    }
  }
}
