package dev.settle.planning.example;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;

/** The manual's example of a user's method: it deals the groups out to the devices in turn. */
public final class RoundRobin implements Planner {
  @Override
  public String name() {
    return "round-robin";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    int[] devices = new int[problem.taskCount()];
    for (int task = 0; task < devices.length; task++) {
      devices[task] = problem.group(task) % problem.deviceCount();
    }
    return Plan.of(problem, devices);
  }
}
