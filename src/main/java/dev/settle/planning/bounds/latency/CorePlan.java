package dev.settle.planning.bounds.latency;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.latency.Crossings.Crossing;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.Comparator;

/** Turns a route through the segments into a plan for the whole graph. */
final class CorePlan {
  private static final int UNPLACED = -1;

  private final Problem problem;
  private final Units units;
  private final int[] accelerators;
  private final int cpu;
  private final int[] deviceOfUnit;

  /** When each device's block was opened, counting from 1. It is 0 for a CPU. */
  private final int[] turn;

  private int opened;

  CorePlan(Problem problem) {
    this.problem = problem;
    units = Units.of(problem);
    double[] speeds = units.speeds();
    int[] fastestFirst = Orders.rising(problem.deviceCount(), d -> -speeds[problem.kind(d)]);
    accelerators =
        Arrays.stream(fastestFirst).filter(d -> problem.device(d).accelerator()).toArray();
    cpu =
        Arrays.stream(fastestFirst)
            .filter(d -> !problem.device(d).accelerator())
            .findFirst()
            .orElse(0);
    deviceOfUnit = new int[units.count];
    Arrays.fill(deviceOfUnit, UNPLACED);
    turn = new int[problem.deviceCount()];
  }

  /** Adds nodes to the block that was opened last, and gives the rest of the segment to a CPU. */
  void hold(Segment segment, long nodes) {
    place(segment, nodes, accelerators[opened - 1]);
    place(segment, segment.all, cpu);
  }

  void cross(Segment segment, Crossings kind, Crossing way) {
    if (kind.fromAccelerator) {
      place(segment, way.head().nodes(), accelerators[opened - 1]);
    }
    way.blocks().forEach(block -> openBlock(segment, block));
    if (kind.toAccelerator) {
      openBlock(segment, way.tail().nodes());
    }
    place(segment, segment.all, cpu);
  }

  private void openBlock(Segment segment, long nodes) {
    int device = accelerators[opened++];
    turn[device] = opened;
    place(segment, nodes, device);
  }

  /** Places those of the nodes whose groups have no device yet. */
  private void place(Segment segment, long nodes, int device) {
    for (int node = 1; node < segment.tasks.length; node++) {
      int unit = units.unitOf[segment.tasks[node]];
      if ((nodes >> node & 1) != 0 && deviceOfUnit[unit] == UNPLACED) {
        deviceOfUnit[unit] = device;
      }
    }
  }

  /** Puts a group outside the core with its earliest reader, or else with its latest input. */
  Plan complete() {
    int[][] successors = units.successors();
    int[][] predecessors = EdgeList.reversed(successors, units.count).toSortedRows();
    int[] order =
        Arrays.stream(problem.topologicalOrder()).map(t -> units.unitOf[t]).distinct().toArray();
    Comparator<Integer> earliest = Comparator.comparingInt(device -> turn[device]);
    for (int rank = order.length - 1; rank >= 0; rank--) {
      follow(order[rank], successors[order[rank]], earliest);
    }
    for (int unit : order) {
      follow(unit, predecessors[unit], earliest.reversed());
    }
    Arrays.setAll(deviceOfUnit, unit -> deviceOfUnit[unit] == UNPLACED ? cpu : deviceOfUnit[unit]);
    return units.plan(deviceOfUnit);
  }

  /** Gives an unplaced unit the preferred device of its neighbours, or a CPU if it cannot run. */
  private void follow(int unit, int[] neighbours, Comparator<Integer> preference) {
    if (deviceOfUnit[unit] == UNPLACED) {
      deviceOfUnit[unit] =
          Arrays.stream(neighbours)
              .mapToObj(neighbour -> deviceOfUnit[neighbour])
              .filter(device -> device != UNPLACED)
              .min(preference)
              .map(device -> units.allows(problem.kind(device), unit) ? device : cpu)
              .orElse(UNPLACED);
    }
  }
}
