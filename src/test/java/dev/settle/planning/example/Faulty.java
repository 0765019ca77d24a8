package dev.settle.planning.example;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;

/** A user's method with a bug. */
public final class Faulty implements Planner {
  /** With this seed, it runs out of memory. */
  public static final long GREEDY_SEED = 99;

  @Override
  public String name() {
    return "faulty";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    if (budget.seed() == GREEDY_SEED) {
      throw new OutOfMemoryError();
    }
    throw new Error("out of ideas");
  }
}
