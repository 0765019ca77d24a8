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
  double beside(double cost) {
    return meets(cost, value) ? cost : value;
  }

  /** Returns whether a plan's cost and a bound differ only by rounding. */
  public static boolean meets(double cost, double bound) {
    return Math.abs(cost - bound) <= 4 * Budget.TOLERANCE * bound;
  }

  /** Returns the fraction of a plan's cost by which the optimum could be lower. */
  public static double gap(double cost, double bound) {
    return cost == 0 || meets(cost, bound) ? 0 : (cost - bound) / cost;
  }
}
