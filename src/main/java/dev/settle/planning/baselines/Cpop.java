package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Orders;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Critical Path On a Processor (Topcuoglu, Hariri and Wu, IEEE TPDS 2002). The longest path goes to
 * the device that runs it fastest, and the other tasks are placed as in {@link Heft}.
 */
public final class Cpop implements Planner {
  @Override
  public String name() {
    return "cpop";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Ranks ranks = new Ranks(problem);
    double[] upward = ranks.upward();
    double[] priority = ranks.downward();
    Arrays.setAll(priority, task -> priority[task] + upward[task]);
    BitSet critical = criticalPath(problem, ranks, upward);
    int fastest =
        Orders.rising(problem.deviceCount(), device -> timeOn(problem, critical, device))[0];

    ListSchedule schedule = new ListSchedule(problem);
    for (int task : ranks.schedule(priority)) {
      boolean pinned = critical.get(task) && schedule.admits(task, fastest);
      schedule.place(task, pinned ? fastest : schedule.earliestFinisher(task));
    }
    return schedule.plan();
  }

  private static BitSet criticalPath(Problem problem, Ranks ranks, double[] upward) {
    BitSet path = new BitSet();
    Optional<Integer> next =
        IntStream.range(0, upward.length)
            .filter(task -> problem.inputs(task).isEmpty())
            .boxed()
            .max(Comparator.comparingDouble(task -> upward[task]));
    while (next.isPresent()) {
      path.set(next.get());
      next =
          problem.outputs(next.get()).stream()
              .max(
                  Comparator.comparingDouble(
                      edge -> ranks.meanTransfer(edge) + upward[edge.target()]))
              .map(Edge::target);
    }
    return path;
  }

  /** A task that the device cannot run counts with its time on the best one that can. */
  private static double timeOn(Problem problem, BitSet path, int device) {
    return path.stream()
        .mapToDouble(
            t -> problem.supports(t, device) ? problem.time(t, device) : problem.leastTime(t))
        .sum();
  }
}
