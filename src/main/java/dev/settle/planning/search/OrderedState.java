package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.planning.Dice;
import dev.settle.planning.Plan;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Pipeline;

/** The ordered max-load objective: {@link LoadState} on one line of the devices. */
final class OrderedState extends LoadState {
  private final Pipeline pipeline;
  private final int[] place;
  private int backwardEdges;

  OrderedState(SearchGraph searchGraph, Plan start, double grain, Dice dice) {
    super(searchGraph, start, grain);
    pipeline = searchGraph.pipeline.orElseThrow();
    EdgeList feeders = new EdgeList(searchGraph.kindOf.length);
    for (int unit = 0; unit < units.count; unit++) {
      for (int successor : pipeline.successors[unit]) {
        if (device[successor] != device[unit]) {
          feeders.add(device[successor], device[unit]);
        }
      }
    }
    place = TopologicalOrder.positions(Orders.depthFirst(feeders.toSortedRows(), dice));
  }

  @Override
  void shifted(int unit, int from, int to) {
    super.shifted(unit, from, to);
    for (int successor : pipeline.successors[unit]) {
      backwardEdges += backward(to, device[successor]) - backward(from, device[successor]);
    }
    for (int predecessor : pipeline.predecessors[unit]) {
      backwardEdges += backward(device[predecessor], to) - backward(device[predecessor], from);
    }
  }

  private int backward(int from, int to) {
    return place[from] > place[to] ? 1 : 0;
  }

  @Override
  double energy(double limit) {
    return backwardEdges > 0 ? POSITIVE_INFINITY : super.energy(limit);
  }
}
