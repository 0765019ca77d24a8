package dev.settle.planning.example;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;

/** A user's method with a bug. */
public final class Faulty implements Planner {
  @Override
  public String name() {
    return "faulty";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    throw new IllegalStateException("out of ideas");
  }
}
