package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;

/**
 * Heterogeneous Earliest Finish Time (Topcuoglu, Hariri and Wu, IEEE TPDS 2002). It takes tasks by
 * falling upward rank, and gives each to the device where it finishes first.
 */
public final class Heft implements Planner {
  @Override
  public String name() {
    return "heft";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Ranks ranks = new Ranks(problem);
    ListSchedule schedule = new ListSchedule(problem);
    for (int task : ranks.schedule(ranks.upward())) {
      schedule.place(task, schedule.earliestFinisher(task));
    }
    return schedule.plan();
  }
}
