package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Dice;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.baselines.GreedyFill;
import dev.settle.planning.baselines.OneDevice;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation;
import dev.settle.planning.search.Annealing.Result;
import dev.settle.planning.units.Orders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Simulated annealing on all cores. Several chains run side by side, in rounds that each reheat to
 * a random temperature. At first each chain continues from its own best plan, to explore, and in
 * the last rounds all continue from the best plan of any.
 */
public final class LocalSearch implements Planner {
  /** The chains under an iteration budget, where the plan must not depend on the cores. */
  private static final int FIXED_CHAINS = 4;

  private static final int ROUNDS = 10;
  private static final int EXPLORING_ROUNDS = 6;

  // Temperatures, as fractions of the objective. A round starts between MILD and HOT.
  private static final double HOT = 0.03;
  private static final double MILD = 0.001;
  private static final double COLD = 0.00002;

  /** Below this gap to the lower bound, the temperatures fall in proportion to it. */
  private static final double WIDE_GAP = 0.06;

  private static final double FINEST_GRAIN = 0.04;

  /** Its multiples spread the rounds' temperatures evenly, however many there are. */
  private static final double GOLDEN_RATIO = 0.618034;

  @Override
  public String name() {
    return "search";
  }

  /** Searches from the best of two plain baselines. */
  @Override
  public Plan plan(Problem problem, Budget budget) {
    List<Plan> starts =
        List.of(new GreedyFill().plan(problem, budget), new OneDevice().plan(problem, budget));
    return improve(problem, starts, budget);
  }

  /**
   * Returns a plan no worse than any of {@code starts}. A start that overflows memory is repaired
   * if possible, and one that breaks another rule is passed over.
   */
  public static Plan improve(Problem problem, List<Plan> starts, Budget budget) {
    List<Score> scores = starts.stream().map(start -> Scorer.score(problem, start)).toList();
    int[] ranking = Orders.rising(starts.size(), i -> scores.get(i).cost());
    OptionalInt usable =
        Arrays.stream(ranking).filter(i -> isRepairable(scores.get(i))).findFirst();
    boolean choiceless = problem.taskCount() == 0 || problem.deviceCount() == 1;
    if (usable.isEmpty()
        || choiceless
        || budget.expired()
        || budget.isOptimal(scores.get(ranking[0]).cost())) {
      return starts.get(ranking[0]);
    }
    Plan start = starts.get(usable.getAsInt());
    Result first = new Result(start, scores.get(usable.getAsInt()).cost(), POSITIVE_INFINITY);
    return Scorer.best(problem, List.of(start, search(new SearchGraph(problem), first, budget)));
  }

  private static boolean isRepairable(Score score) {
    return score.violations().stream().allMatch(v -> v.rule() == Violation.Rule.MEMORY);
  }

  private static Plan search(SearchGraph searchGraph, Result start, Budget budget) {
    boolean timed = budget.deadline().isPresent();
    int chains = timed ? budget.threads() : FIXED_CHAINS;
    Dice seeds = new Dice(budget.seed());
    Result best = start;
    List<Result> results = Collections.nCopies(chains, best);
    for (int round = 0; round < ROUNDS; round++) {
      if (budget.expired() || budget.isOptimal(best.value())) {
        break;
      }
      Budget slice = budget.share(timed ? 1.0 / (ROUNDS - round) : 1.0 / ROUNDS / chains);
      List<Supplier<Result>> runs = new ArrayList<>();
      for (int chain = 0; chain < chains; chain++) {
        Result from = round < EXPLORING_ROUNDS ? results.get(chain) : best;
        Dice dice = seeds.fork();
        double heat = ((round * chains + chain) * GOLDEN_RATIO + 0.3) % 1;
        runs.add(() -> anneal(searchGraph, from, heat, slice, dice));
      }
      results = Parallel.all(runs, budget.threads());
      best = Stream.concat(Stream.of(best), results.stream()).min(Result.BEST_FIRST).orElseThrow();
    }
    return best.plan();
  }

  /** A plan that is close to the lower bound has little to gain, so it is disturbed less. */
  private static Result anneal(
      SearchGraph searchGraph, Result from, double heat, Budget budget, Dice dice) {
    double gap = 1 - budget.floor() / from.value();
    double grain = Math.max(FINEST_GRAIN, Math.min(1, gap / WIDE_GAP));
    // One task of many changes a makespan by a small part of it.
    boolean scheduling = searchGraph.problem.objective() == Objective.MAKESPAN;
    double scale = scheduling ? Math.min(1, 10.0 / searchGraph.units.count) : 1;
    double hot = scale * grain * MILD * StrictMath.pow(HOT / MILD, heat);
    double cold = scale * Math.sqrt(grain) * COLD;
    return Annealing.run(searchGraph.stateOf(from.plan(), grain, dice), hot, cold, budget, dice);
  }
}
