package dev.settle.planning.bounds;

import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.latency.LatencyBound;
import dev.settle.planning.bounds.latency.SegmentDp;
import dev.settle.planning.exact.BranchAndBound;
import dev.settle.planning.exact.IdealDp;
import dev.settle.planning.exact.Proof;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;

/** The strongest lower bound that can be proven within a budget. */
public final class Bounds {
  /** Each limit is some tenths of a second, so that a quick method is not kept waiting. */
  private static final long STEPS_FOR_A_RELAXATION = 60_000_000;

  private static final long STEPS_FOR_A_COMPLETE_SEARCH = 150_000_000;

  /** About two seconds. */
  private static final long STEPS_FOR_COLUMN_GENERATION = 400_000_000;

  /** Each is a second or two. */
  private static final long STEPS_FOR_PRIZES = 250_000_000;

  private static final long STEPS_FOR_A_LONG_PATH = 200_000_000;

  /** On fewer units column generation needs no head start. */
  private static final int FEWEST_UNITS_FOR_PRIZES = 200;

  private Bounds() {}

  /**
   * Returns a value that no feasible plan is below, but for rounding. It is infinite if there is
   * proven to be no feasible plan.
   */
  public static double lower(Problem problem, Budget budget) {
    double bound = relaxed(problem, budget);
    Proof search =
        BranchAndBound.solve(problem, WorkLimit.atMost(budget, STEPS_FOR_A_COMPLETE_SEARCH));
    return Math.max(bound, search.lowerBound());
  }

  /** Returns the bound without the complete search, which only a small problem gains from. */
  public static double relaxed(Problem problem, Budget budget) {
    return switch (problem.objective()) {
      case MAX_LOAD -> load(Units.of(problem), budget);
      case MAX_LOAD_ORDERED -> ordered(problem, budget);
      case LATENCY ->
          Math.max(
              LatencyBound.of(problem, WorkLimit.atMost(budget, STEPS_FOR_A_LONG_PATH)),
              SegmentDp.solve(problem, budget).lowerBound());
      case MAKESPAN -> MakespanBound.of(problem);
    };
  }

  private static double ordered(Problem problem, Budget budget) {
    Proof proof = IdealDp.solve(problem, budget.share(0.9));
    if (proof.complete()) {
      return proof.lowerBound();
    }
    return Math.max(proof.lowerBound(), load(Pipeline.of(problem).units, budget));
  }

  private static double load(Units units, Budget budget) {
    double quick = LoadBound.of(units, WorkLimit.atMost(budget, STEPS_FOR_A_RELAXATION));
    double known = quick;
    if (units.count >= FEWEST_UNITS_FOR_PRIZES) {
      WorkLimit workLimit = WorkLimit.atMost(budget.share(0.5), STEPS_FOR_PRIZES);
      known = Math.max(quick, PrizeBound.of(units, workLimit));
    }
    // Some time is left for the complete search.
    return ConfigurationBound.above(
        known, units, WorkLimit.atMost(budget.share(0.8), STEPS_FOR_COLUMN_GENERATION));
  }
}
