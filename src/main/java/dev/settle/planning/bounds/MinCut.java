package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Budget;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The least {@code transfers + weight * work} of any set of units that holds a given one, as a
 * maximum flow. Each unit drains its weighted work to the sink, and each net is a pipe as wide as
 * its cost that joins all its pins (Lawler's network).
 *
 * <p>There is one flow for each unit, and most stay close to it, so this searches and resets only
 * what a flow touches. A flow that is stopped early is still a lower bound.
 */
final class MinCut {
  private final Units units;
  private final Hypergraph hypergraph;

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

  MinCut(Units units, Hypergraph hypergraph) {
    this.units = units;
    this.hypergraph = hypergraph;
    int vertices = units.count + 2 * hypergraph.pins.length;
    IntArrayList heads = new IntArrayList();
    for (int net = 0; net < hypergraph.pins.length; net++) {
      heads.addAll(entrance(net) + 1, entrance(net));
    }
    for (int net = 0; net < hypergraph.pins.length; net++) {
      for (int pin : hypergraph.pins[net]) {
        heads.addAll(entrance(net), pin, pin, entrance(net) + 1);
      }
    }
    head = heads.toArray();
    EdgeList arcs = new EdgeList(vertices);
    capacity = new double[head.length];
    for (int arc = 0; arc < head.length; arc++) {
      arcs.add(head[arc ^ 1], arc);
      capacity[arc] = arc % 2 == 0 ? POSITIVE_INFINITY : 0;
    }
    arcsOf = arcs.toSortedRows();
    flow = new double[head.length];
    drain = new double[vertices];
    drained = new double[vertices];
    queue = new int[vertices];
    arcInto = new int[vertices];
    seenIn = new int[vertices];
  }

  private int entrance(int net) {
    return units.count + 2 * net;
  }

  /** Sets the kind of device that holds the set, and the weight of its work. */
  void configure(int kind, double weight) {
    for (int net = 0; net < hypergraph.pins.length; net++) {
      capacity[2 * net] = hypergraph.cost[kind][net];
    }
    for (int unit = 0; unit < units.count; unit++) {
      drain[unit] = units.allows(kind, unit) ? weight * units.time[kind][unit] : 1e200;
    }
  }

  double around(int unit, WorkLimit workLimit) {
    double total = drain[unit];
    for (boolean grew = true; grew && !workLimit.exhausted(); ) {
      double more = augmentAlongOneTree(unit, workLimit);
      grew = more > total * Budget.TOLERANCE;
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
