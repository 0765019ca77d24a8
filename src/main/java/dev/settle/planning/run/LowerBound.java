package dev.settle.planning.run;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.Bounds;
import dev.settle.planning.bounds.Infeasibility;
import java.time.Duration;

/**
 * A proven lower bound, with the wall time that its proof took. It depends on no method and no
 * seed, so it serves every run on its problem.
 *
 * @param value no feasible plan is below it; infinite if there is proven to be no feasible plan
 */
public record LowerBound(double value, Duration time) {
  /** The bound's part of a number of iterations, or of time that it must share with a method. */
  static final double SHARE = 0.4;

  /**
   * Proves the strongest bound that a budget allows. A limit on time is the bound's alone.
   *
   * @throws InputException if a simple count shows that the problem has no feasible plan
   */
  public static LowerBound prove(Problem problem, Budget budget) {
    Infeasibility.require(problem);
    return within(problem, budget.deadline().isPresent() ? budget : budget.share(SHARE));
  }

  static LowerBound within(Problem problem, Budget budget) {
    long start = System.nanoTime();
    double value = Bounds.lower(problem, budget.withSeed(0));
    return new LowerBound(value, Duration.ofNanos(System.nanoTime() - start));
  }

  /**
   * Returns this bound, if some plan of its problem may be feasible.
   *
   * @throws InputException if it proves that none is
   */
  public LowerBound requireFinite(Problem problem) {
    if (value == POSITIVE_INFINITY) {
      throw new InputException(
          problem.name(),
          "cannot fit: every placement breaks a memory cap or another rule of "
              + problem.objective());
    }
    return this;
  }

  /** Returns the bound to show beside a plan: its cost, if they differ only by rounding. */
  public double beside(double cost) {
    return Math.abs(cost - value) <= 4 * Budget.TOLERANCE * value ? cost : value;
  }
}
