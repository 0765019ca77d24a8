package dev.settle.planning.baselines;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A schedule that grows one task at a time, and puts tasks into idle gaps that are long enough. A
 * group follows its first member. Since a later task may go before an earlier one, no tensor is
 * counted as freed.
 */
final class ListSchedule {
  private final Problem problem;
  private final Units units;
  private final MemoryUse memory;
  private final IdleGaps[] gaps;
  private final int[] deviceOfUnit;
  private final double[] bytesOfUnit;

  /** By device, the time of the unplaced tasks whose groups are there. */
  private final double[] promised;

  private final double[] start;
  private final double[] finish;
  private final IntArrayList placed = new IntArrayList();

  ListSchedule(Problem problem) {
    this.problem = problem;
    units = Units.of(problem);
    memory = new MemoryUse(units);
    gaps = Stream.generate(IdleGaps::new).limit(problem.deviceCount()).toArray(IdleGaps[]::new);
    deviceOfUnit = new int[units.count];
    Arrays.fill(deviceOfUnit, -1);
    bytesOfUnit = units.size.clone();
    problem
        .tensors()
        .forEach(tensor -> bytesOfUnit[units.unitOf[tensor.producer()]] += tensor.memory());
    promised = new double[problem.deviceCount()];
    start = new double[problem.taskCount()];
    finish = new double[problem.taskCount()];
  }

  /** Returns whether a task may go to a device, by its group, its kernels and the memory left. */
  boolean admits(int task, int device) {
    int unit = units.unitOf[task];
    if (deviceOfUnit[unit] >= 0) {
      return deviceOfUnit[unit] == device;
    }
    return memory.admits(unit, device)
        && memory.holds(device, bytesOfUnit[unit] + copies(task, device));
  }

  /** Returns the admitting device on which a task would finish first, and the lower on a tie. */
  int earliestFinisher(int task) {
    int best = -1;
    double earliest = POSITIVE_INFINITY;
    for (int device = 0; device < gaps.length; device++) {
      if (admits(task, device)) {
        double end = earliestStart(task, device) + commitment(task, device);
        if (end < earliest) {
          earliest = end;
          best = device;
        }
      }
    }
    return best >= 0 ? best : memory.emptiest(units.unitOf[task]);
  }

  /**
   * Returns the work that a device takes on with a task. The first of a group brings the others,
   * which queue behind those of earlier groups. Otherwise a variable, which takes no time, would
   * draw its whole group to the first device.
   */
  private double commitment(int task, int device) {
    int unit = units.unitOf[task];
    if (units.tasks[unit].length == 1) {
      return problem.time(task, device);
    }
    return promised[device] + units.time[problem.kind(device)][unit];
  }

  /** Places a task whose inputs have all been placed. */
  void place(int task, int device) {
    int unit = units.unitOf[task];
    memory.add(device, copies(task, device) + (deviceOfUnit[unit] < 0 ? bytesOfUnit[unit] : 0));
    promised[device] += deviceOfUnit[unit] < 0 ? units.time[problem.kind(device)][unit] : 0;
    promised[device] -= problem.time(task, device);
    deviceOfUnit[unit] = device;
    start[task] = earliestStart(task, device);
    finish[task] = start[task] + problem.time(task, device);
    gaps[device].occupy(start[task], problem.time(task, device));
    placed.add(task);
  }

  /** Sorting by midpoint puts a task of no length before one that starts at the same time. */
  Plan plan() {
    int[] order = Orders.rising(placed.size(), i -> start[placed.get(i)] + finish[placed.get(i)]);
    Arrays.setAll(order, i -> placed.get(order[i]));
    return new Plan(units.spread(deviceOfUnit), order);
  }

  private double earliestStart(int task, int device) {
    double ready = 0;
    for (Edge edge : problem.inputs(task)) {
      ready =
          Math.max(
              ready, finish[edge.source()] + problem.transfer(edge, sourceDevice(edge), device));
    }
    return gaps[device].earliestStart(ready, problem.time(task, device));
  }

  private double copies(int task, int device) {
    double bytes = 0;
    for (Edge edge : problem.inputs(task)) {
      bytes += sourceDevice(edge) == device ? 0 : edge.tensor().memory();
    }
    return bytes;
  }

  private int sourceDevice(Edge edge) {
    return deviceOfUnit[units.unitOf[edge.source()]];
  }
}
