package dev.settle.planning.exact;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.exact.Stages.Stage;
import dev.settle.planning.units.WorkLimit;
import java.util.Optional;

/** Turns the decisions of {@link Stages} into an optimum, keeping the best plan across calls. */
final class Bisection {
  /** Stands for any load, and can still be multiplied by the number of devices. */
  private static final double UNLIMITED = 1e200;

  private final WorkLimit workLimit;
  private Optional<Plan> best = Optional.empty();
  private double upper = UNLIMITED;

  Bisection(WorkLimit workLimit) {
    this.workLimit = workLimit;
  }

  /**
   * Improves the best plan until {@code stages} has no better one or it reaches {@code floor}. The
   * proof's bound holds for the pipelines of these stages.
   */
  Proof minimise(Stages stages, double floor) {
    double lower = floor;
    // The best plan is often optimal already, which one decision just below its value proves.
    boolean justBelow = true;
    while (lower < threshold() && stages.isTractable()) {
      double target = justBelow ? threshold() : (lower + threshold()) / 2;
      Stage last = stages.within(target, workLimit);
      if (last != null) {
        upper = last.maxLoad();
        best = Optional.of(stages.plan(last));
      } else if (workLimit.exhausted()) {
        break;
      } else {
        lower = target;
      }
      justBelow = last == null;
    }
    boolean complete = lower >= threshold();
    return new Proof(best, complete && best.isEmpty() ? POSITIVE_INFINITY : lower, complete);
  }

  /** Returns whether {@code stages} is proven to have nothing better than the best plan. */
  boolean cannotImprove(Stages stages) {
    return upper == 0 || (stages.within(threshold(), workLimit) == null && !workLimit.exhausted());
  }

  private double threshold() {
    return upper * (1 - Budget.TOLERANCE);
  }
}
