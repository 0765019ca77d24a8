package dev.settle.planning.units;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * A problem whose tasks are merged into <em>units</em>, each of which goes to one device. A tensor
 * that joins several units is a <em>net</em>, and those units are its <em>pins</em>.
 *
 * <p>The arrays are exposed for inner loops. They are shared among threads: do not change them.
 */
public final class Units {
  /** The problem that was contracted. */
  public final Problem problem;

  /** The number of units. */
  public final int count;

  /** The unit of each task. */
  public final int[] unitOf;

  /** The tasks of each unit. */
  public final int[][] tasks;

  /** The bytes that each unit holds. */
  public final double[] size;

  /** By kind of device and unit, the run time. */
  public final double[][] time;

  /** By kind of device and unit, whether the device can run all of the unit's tasks. */
  public final boolean[][] supported;

  /** Groups the tasks that have equal labels, each of which is below the number of tasks. */
  Units(Problem problem, IntUnaryOperator label) {
    this.problem = problem;
    unitOf = new int[problem.taskCount()];
    int[] unitOfLabel = new int[unitOf.length];
    Arrays.fill(unitOfLabel, -1);
    int units = 0;
    for (int task = 0; task < unitOf.length; task++) {
      int own = label.applyAsInt(task);
      if (unitOfLabel[own] < 0) {
        unitOfLabel[own] = units++;
      }
      unitOf[task] = unitOfLabel[own];
    }
    count = units;
    size = new double[count];
    time = new double[problem.kindCount()][count];
    supported = new boolean[problem.kindCount()][count];
    EdgeList members = new EdgeList(count);
    for (int task = 0; task < unitOf.length; task++) {
      members.add(unitOf[task], task);
      size[unitOf[task]] += problem.task(task).size();
    }
    tasks = members.toSortedRows();
    for (int kind = 0; kind < time.length; kind++) {
      int device = problem.firstOfKind(kind);
      Arrays.fill(supported[kind], true);
      for (int task = 0; task < unitOf.length; task++) {
        time[kind][unitOf[task]] += problem.time(task, device);
        supported[kind][unitOf[task]] &= problem.supports(task, device);
      }
    }
  }

  /** Returns the problem's groups as units. */
  public static Units of(Problem problem) {
    return new Units(problem, problem::group);
  }

  /** Returns whether a unit, alone on a device of this kind, would be supported and fit. */
  public boolean allows(int kind, int unit) {
    return supported[kind][unit] && problem.device(problem.firstOfKind(kind)).holds(size[unit]);
  }

  /** Returns the least time of a unit on any device that allows it. */
  public double leastTime(int unit) {
    double least = POSITIVE_INFINITY;
    for (int kind = 0; kind < time.length; kind++) {
      if (allows(kind, unit)) {
        least = Math.min(least, time[kind][unit]);
      }
    }
    return least;
  }

  /**
   * Returns a weight for each kind of device, in proportion to its speed on the tasks that it can
   * run. Any weights make a valid bound on shared work, and these make a good one.
   */
  public double[] speeds() {
    double[] speeds = new double[time.length];
    for (int kind = 0; kind < speeds.length; kind++) {
      double least = 0;
      double own = 0;
      for (int unit = 0; unit < count; unit++) {
        if (allows(kind, unit)) {
          least += leastTime(unit);
          own += time[kind][unit];
        }
      }
      speeds[kind] = own > 0 ? Math.max(least / own, 1e-6) : 1;
    }
    return speeds;
  }

  /** Returns the device of each task, given that of each unit. */
  public int[] spread(int[] deviceOfUnit) {
    int[] devices = new int[unitOf.length];
    Arrays.setAll(devices, task -> deviceOfUnit[unitOf[task]]);
    return devices;
  }

  /** Returns the plan that puts each unit on the given device. */
  public Plan plan(int[] deviceOfUnit) {
    return Plan.of(problem, spread(deviceOfUnit));
  }

  /** Returns the device of each unit, which is where a plan has its slowest task. */
  public int[] gather(Plan plan) {
    int[] devices = new int[count];
    for (int unit = 0; unit < count; unit++) {
      double longest = -1;
      for (int task : tasks[unit]) {
        double own = problem.time(task, plan.device(task));
        if (own > longest) {
          longest = own;
          devices[unit] = plan.device(task);
        }
      }
    }
    return devices;
  }

  /** Returns the other units to which each has an edge. */
  public int[][] successors() {
    EdgeList successors = new EdgeList(count);
    for (Edge edge : problem.edges()) {
      if (unitOf[edge.source()] != unitOf[edge.target()]) {
        successors.add(unitOf[edge.source()], unitOf[edge.target()]);
      }
    }
    return successors.toSortedRows();
  }
}
