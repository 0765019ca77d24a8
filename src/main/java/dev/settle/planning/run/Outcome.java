package dev.settle.planning.run;

import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.Infeasibility;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * A plan, with its score from the independent scorer and a proven lower bound.
 *
 * @param lowerBound no feasible plan has a lower value, to within a few parts in a billion
 * @param methodTime the wall time of the method alone, without the bound and the scoring
 * @param boundTime the wall time of the bound's proof, which may overlap the method's
 */
public record Outcome(
    String method,
    Plan plan,
    Score score,
    double lowerBound,
    Duration methodTime,
    Duration boundTime) {
  /** The part of a time limit that a method gets. The rest is for scoring and writing its plan. */
  private static final double SHARE_OF_TIME = 0.94;

  /**
   * The part of a time limit in which a quick bound may finish, and leave the method its thread.
   */
  private static final double HEAD_START = 0.05;

  /**
   * Bounds a problem, runs a method on it, and scores the plan, all within the budget if the method
   * keeps to it. With a time limit and several threads, the bound takes one of them and runs beside
   * the method. Otherwise it runs first. The plan may be infeasible.
   *
   * @throws InputException if the problem is proven to have no feasible plan
   * @throws NoPlanException if the method has no plan, or fails
   */
  public static Outcome of(Problem problem, Planner planner, Budget budget) {
    Budget allowed = allowed(budget);
    Infeasibility.require(problem);
    if (budget.deadline().isPresent() && budget.threads() > 1) {
      return besideBound(problem, planner, allowed);
    }
    LowerBound bound = LowerBound.within(problem, budget.share(LowerBound.SHARE));
    return afterBound(problem, planner, allowed, bound);
  }

  /**
   * Runs a method on a problem whose bound is proven already, so the budget is the method's alone.
   *
   * @throws InputException if the bound proves that the problem has no feasible plan
   * @throws NoPlanException if the method has no plan, or fails
   */
  public static Outcome of(Problem problem, Planner planner, Budget budget, LowerBound bound) {
    return afterBound(problem, planner, allowed(budget), bound);
  }

  private static Budget allowed(Budget budget) {
    return budget.deadline().isPresent() ? budget.share(SHARE_OF_TIME) : budget;
  }

  private static Outcome afterBound(
      Problem problem, Planner planner, Budget allowed, LowerBound bound) {
    bound.requireFinite(problem);
    return unbounded(problem, planner, allowed.withFloor(bound.value())).with(bound);
  }

  private static Outcome besideBound(Problem problem, Planner planner, Budget allowed) {
    BackgroundBound proof = new BackgroundBound(problem, allowed);
    if (proof.endsWithin(allowed.share(HEAD_START))) {
      return afterBound(problem, planner, allowed, proof.await());
    }
    Budget rest = allowed.withThreads(allowed.threads() - 1).withFloor(proof::soFar);
    Outcome planned;
    try {
      planned = unbounded(problem, planner, rest);
    } catch (NoPlanException none) {
      // That no plan exists says more than that this method found none.
      proof.await().requireFinite(problem);
      throw none;
    }
    return planned.with(proof.await().requireFinite(problem));
  }

  private Outcome with(LowerBound bound) {
    return new Outcome(method, plan, score, bound.beside(score.cost()), methodTime, bound.time());
  }

  private static Outcome unbounded(Problem problem, Planner planner, Budget budget) {
    try {
      long start = System.nanoTime();
      Plan plan = Objects.requireNonNull(planner.plan(problem, budget), "the plan is null");
      Duration time = Duration.ofNanos(System.nanoTime() - start);
      return new Outcome(planner.name(), plan, Scorer.score(problem, plan), 0, time, Duration.ZERO);
    } catch (NoPlanException
        | InfeasiblePlanException
        | CancellationException
        | InputException
        | OutOfMemoryError explained) {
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
    return OptionalDouble.of(LowerBound.gap(score.cost(), lowerBound));
  }
}
