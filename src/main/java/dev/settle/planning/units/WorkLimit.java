package dev.settle.planning.units;

import dev.settle.planning.Budget;

/**
 * Limits a computation that might never finish: by the budget's deadline if it has one, and
 * otherwise by a count of steps, which is the same on every machine.
 */
public final class WorkLimit {
  private static final long STEPS_BETWEEN_LOOKS = 20_000;

  private final Budget budget;
  private final long mostSteps;
  private long steps;
  private long nextLook;
  private boolean exhausted;

  private WorkLimit(Budget budget, long mostSteps) {
    this.budget = budget;
    this.mostSteps = mostSteps;
  }

  /** Allows all of the budget's time or, if it has no deadline, {@code steps} steps. */
  public static WorkLimit timeOr(Budget budget, long steps) {
    return new WorkLimit(budget, budget.deadline().isPresent() ? Long.MAX_VALUE : steps);
  }

  /** Allows {@code steps} steps, unless the deadline comes first. */
  public static WorkLimit atMost(Budget budget, long steps) {
    return new WorkLimit(budget, steps);
  }

  /** Counts steps of a few nanoseconds each, and returns whether the computation may go on. */
  public boolean spend(long more) {
    steps += more;
    if (steps >= nextLook) {
      nextLook = steps + STEPS_BETWEEN_LOOKS;
      exhausted = steps > mostSteps || budget.expired();
    }
    return !exhausted;
  }

  /** Returns whether {@link #spend} has refused. */
  public boolean exhausted() {
    return exhausted;
  }
}
