package dev.settle.planning.exact;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Orders;

/** Builds every schedule without needless delay, adding the tasks in the order of their starts. */
final class AllSchedules {
  private final SearchTree tree;
  private final Problem problem;
  private final int[] order;
  private final boolean[] done;
  private final double[] finish;
  private final double[] free;

  /** The least time from each task's finish to the end. */
  private final double[] tail;

  private final int[] urgentFirst;

  AllSchedules(SearchTree tree) {
    this.tree = tree;
    problem = tree.problem;
    order = new int[problem.taskCount()];
    done = new boolean[order.length];
    finish = new double[order.length];
    free = new double[problem.deviceCount()];
    tail = new double[order.length];
    int[] topological = problem.topologicalOrder();
    for (int i = order.length - 1; i >= 0; i--) {
      for (Edge edge : problem.outputs(topological[i])) {
        double after = problem.leastTime(edge.target()) + tail[edge.target()];
        tail[edge.source()] = Math.max(tail[edge.source()], after);
      }
    }
    urgentFirst = Orders.rising(order.length, task -> -tail[task] - problem.leastTime(task));
  }

  /**
   * Adds a task that starts after {@code now}, or just then on a device above {@code lastDevice},
   * so that tasks which start together are added in only one order.
   */
  void extend(int placed, double now, int lastDevice) {
    if (placed == order.length) {
      tree.offer(new Plan(tree.units.spread(tree.deviceOfUnit), order));
      return;
    }
    if (!tree.workLimit.spend(20L * order.length * free.length) || !canImprove(now)) {
      return;
    }
    for (int task : urgentFirst) {
      if (done[task] || !isReady(task)) {
        continue;
      }
      int unit = tree.units.unitOf[task];
      boolean first = tree.deviceOfUnit[unit] < 0;
      for (int device = 0; device < free.length; device++) {
        double start = earliestStart(task, device);
        boolean inTurn = start > now || (start == now && device > lastDevice);
        if (inTurn && (first ? tree.admits(unit, device) : tree.deviceOfUnit[unit] == device)) {
          if (first) {
            tree.place(unit, device);
          }
          branch(placed, task, device, start);
          if (first) {
            tree.remove(unit);
          }
        }
      }
    }
  }

  private void branch(int placed, int task, int device, double start) {
    double wasFree = free[device];
    order[placed] = task;
    done[task] = true;
    finish[task] = start + problem.time(task, device);
    free[device] = finish[task];
    if (tree.isPromising(finish[task] + tail[task])) {
      extend(placed + 1, start, finish[task] > start ? device : -1);
    }
    free[device] = wasFree;
    done[task] = false;
  }

  /** Bounds the end by each remaining task's longest path, and by sharing their work evenly. */
  private boolean canImprove(double now) {
    double work = 0;
    for (int task = 0; task < order.length; task++) {
      if (!done[task]) {
        double end = POSITIVE_INFINITY;
        for (int device = 0; device < free.length; device++) {
          end =
              Math.min(
                  end, Math.max(now, earliestStart(task, device)) + problem.time(task, device));
        }
        if (!tree.isPromising(end + tail[task])) {
          return false;
        }
        work += problem.leastTime(task);
      }
    }
    for (double time : free) {
      work += Math.max(now, time);
    }
    return tree.isPromising(work / free.length);
  }

  private boolean isReady(int task) {
    for (Edge edge : problem.inputs(task)) {
      if (!done[edge.source()]) {
        return false;
      }
    }
    return true;
  }

  /** Counts only the inputs that are done. */
  private double earliestStart(int task, int device) {
    double start = free[device];
    for (Edge edge : problem.inputs(task)) {
      if (done[edge.source()]) {
        int from = tree.deviceOfUnit[tree.units.unitOf[edge.source()]];
        start = Math.max(start, finish[edge.source()] + problem.transfer(edge, from, device));
      }
    }
    return start;
  }
}
