package dev.settle.planning.exact;

import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Units;

/**
 * Tries every device for every unit, heaviest first, while no device's load rules the branch out.
 */
final class AllAssignments {
  private final SearchTree tree;
  private final Problem problem;
  private final Units units;
  private final Hypergraph hypergraph;
  private final int[] heaviestFirst;

  AllAssignments(SearchTree tree) {
    this.tree = tree;
    problem = tree.problem;
    units = tree.units;
    hypergraph = new Hypergraph(units);
    heaviestFirst = Orders.rising(units.count, unit -> -units.leastTime(unit));
  }

  void extend(int placed) {
    if (placed == units.count) {
      tree.offer(units.plan(tree.deviceOfUnit));
      return;
    }
    int unit = heaviestFirst[placed];
    for (int device = 0; device < problem.deviceCount(); device++) {
      if (tree.workLimit.spend(2L * units.count + 4L * hypergraph.pins.length)
          && tree.admits(unit, device)) {
        tree.place(unit, device);
        if (tree.isPromising(busyTime(device))) {
          extend(placed + 1);
        }
        tree.remove(unit);
      }
    }
  }

  /** Returns a time that the objective must at least reach, given the units on a device so far. */
  private double busyTime(int device) {
    if (problem.objective() == Objective.LATENCY && !problem.device(device).accelerator()) {
      return 0;
    }
    int kind = problem.kind(device);
    double time = 0;
    for (int unit = 0; unit < units.count; unit++) {
      time += tree.deviceOfUnit[unit] == device ? units.time[kind][unit] : 0;
    }
    for (int net = 0;
        net < hypergraph.pins.length && problem.objective() != Objective.MAKESPAN;
        net++) {
      boolean inside = false;
      boolean outside = false;
      for (int unit : hypergraph.pins[net]) {
        inside |= tree.deviceOfUnit[unit] == device;
        outside |= tree.deviceOfUnit[unit] != device && tree.deviceOfUnit[unit] >= 0;
      }
      time += inside && outside ? hypergraph.cost[kind][net] : 0;
    }
    return time;
  }
}
