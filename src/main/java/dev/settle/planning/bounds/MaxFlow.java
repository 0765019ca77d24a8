package dev.settle.planning.bounds;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.units.WorkLimit;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A network in which each vertex can drain to the sink. It searches and resets only what a flow
 * touches, so many small flows are cheap. A flow that is stopped early is still a lower bound.
 */
public final class MaxFlow {
  /** Arc a runs to {@code head[a]}, and {@code a ^ 1} is its reverse. */
  private final int[] head;

  private final int[][] arcsOf;
  private final double[] capacity;
  private final double[] flow;
  private final double[] drain;
  private final double[] drained;
  private final IntArrayList usedArcs = new IntArrayList();

  private final int[] queue;
  private final int[] arcInto;
  private final int[] seenIn;
  private int search;

  /** Makes a network with no capacity. Arc a runs to {@code head[a]} from {@code head[a ^ 1]}. */
  public MaxFlow(int vertices, int[] head) {
    this.head = head;
    EdgeList arcs = new EdgeList(vertices);
    for (int arc = 0; arc < head.length; arc++) {
      arcs.add(head[arc ^ 1], arc);
    }
    capacity = new double[head.length];
    arcsOf = arcs.toSortedRows();
    flow = new double[head.length];
    drain = new double[vertices];
    drained = new double[vertices];
    queue = new int[vertices];
    arcInto = new int[vertices];
    seenIn = new int[vertices];
  }

  /** Sets how much an arc can carry. */
  public void setCapacity(int arc, double amount) {
    capacity[arc] = amount;
  }

  /** Sets how much a vertex can send straight to the sink. */
  public void setDrain(int vertex, double amount) {
    drain[vertex] = amount;
  }

  /** Returns a vertex's side of the minimum cut, after a flow that finished with no tolerance. */
  public boolean isOnSourceSide(int vertex) {
    return seenIn[vertex] == search;
  }

  /** Returns the flow from a vertex, once a search adds at most {@code tolerance} times as much. */
  public double from(int source, double tolerance, WorkLimit workLimit) {
    double total = drain[source];
    for (boolean grew = true; grew && !workLimit.exhausted(); ) {
      double more = augmentAlongOneTree(source, workLimit);
      grew = more > total * tolerance;
      total += more;
    }
    for (int i = 0; i < usedArcs.size(); i++) {
      int arc = usedArcs.get(i);
      flow[arc] = 0;
      flow[arc ^ 1] = 0;
      drained[head[arc]] = 0;
    }
    usedArcs.clear();
    return total;
  }

  /** Searches breadth first, and sends what it can to each drain as soon as it finds it. */
  private double augmentAlongOneTree(int source, WorkLimit workLimit) {
    double sent = 0;
    int size = 0;
    queue[size++] = source;
    seenIn[source] = ++search;
    for (int i = 0; i < size && workLimit.spend(arcsOf[queue[i]].length); i++) {
      int vertex = queue[i];
      if (vertex != source && drained[vertex] < drain[vertex]) {
        sent += send(source, vertex, workLimit);
        if (drained[vertex] < drain[vertex]) {
          continue; // The way here is full, so nothing beyond it can be reached by this tree.
        }
      }
      for (int arc : arcsOf[vertex]) {
        if (seenIn[head[arc]] != search && flow[arc] < capacity[arc]) {
          seenIn[head[arc]] = search;
          arcInto[head[arc]] = arc;
          queue[size++] = head[arc];
        }
      }
    }
    return sent;
  }

  private double send(int source, int sink, WorkLimit workLimit) {
    double room = drain[sink] - drained[sink];
    double amount = room;
    for (int vertex = sink; vertex != source && amount > 0; vertex = head[arcInto[vertex] ^ 1]) {
      amount = Math.min(amount, capacity[arcInto[vertex]] - flow[arcInto[vertex]]);
      workLimit.spend(1);
    }
    if (amount <= 0) {
      return 0;
    }
    for (int vertex = sink; vertex != source; vertex = head[arcInto[vertex] ^ 1]) {
      int arc = arcInto[vertex];
      if (flow[arc] == 0) {
        usedArcs.add(arc);
      }
      flow[arc] = amount == capacity[arc] - flow[arc] ? capacity[arc] : flow[arc] + amount;
      flow[arc ^ 1] = -flow[arc];
    }
    usedArcs.add(arcInto[sink]);
    drained[sink] = amount == room ? drain[sink] : drained[sink] + amount;
    return amount;
  }
}
