package dev.settle.planning.run;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.Bounds;
import dev.settle.planning.bounds.Infeasibility;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * A plan, with its score from the independent scorer and a proven lower bound.
 *
 * @param lowerBound no feasible plan has a lower value, to within a few parts in a billion
 */
public record Outcome(String method, Plan plan, Score score, double lowerBound) {
  /** The part of a time limit that a method gets. The rest is for scoring and writing its plan. */
  private static final double SHARE_OF_TIME = 0.94;

  /**
   * Bounds a problem, runs a method on it, and scores the plan, all within the budget if the method
   * keeps to it. The plan may be infeasible.
   *
   * @throws InputException if the problem is proven to have no feasible plan
   * @throws NoPlanException if the method has no plan, or fails
   */
  public static Outcome of(Problem problem, Planner planner, Budget budget) {
    Budget allowed = budget.deadline().isPresent() ? budget.share(SHARE_OF_TIME) : budget;
    Infeasibility.require(problem);
    double bound = Bounds.lower(problem, budget.share(0.4));
    if (bound == POSITIVE_INFINITY) {
      throw new InputException(
          problem.name(),
          "cannot fit: every placement breaks a memory cap or another rule of "
              + problem.objective());
    }
    Budget bounded = allowed.withFloor(bound);
    try {
      Plan plan = Objects.requireNonNull(planner.plan(problem, bounded), "the plan is null");
      Score score = Scorer.score(problem, plan);
      boolean meetsBound = Math.abs(score.cost() - bound) <= 4 * Budget.TOLERANCE * bound;
      return new Outcome(planner.name(), plan, score, meetsBound ? score.cost() : bound);
    } catch (NoPlanException | InputException | OutOfMemoryError explained) {
      throw explained;
    } catch (Exception | Error failure) {
      // The method may be a user's, whose fault must not look like Settle's or end a sweep.
      String where =
          Arrays.stream(failure.getStackTrace())
              .filter(at -> at.getClassName().startsWith(planner.getClass().getName()))
              .limit(1)
              .map(at -> " at " + at)
              .collect(Collectors.joining());
      throw new NoPlanException("it failed with " + failure + where);
    }
  }

  /** Returns the fraction of a feasible plan's value by which the optimum could be lower. */
  public OptionalDouble gap() {
    if (!score.feasible()) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(score.cost() == 0 ? 0 : (score.cost() - lowerBound) / score.cost());
  }
}
