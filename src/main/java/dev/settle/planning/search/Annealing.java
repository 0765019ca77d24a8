package dev.settle.planning.search;

import dev.settle.planning.Budget;
import dev.settle.planning.Dice;
import dev.settle.planning.Plan;
import java.util.Comparator;
import java.util.stream.IntStream;

/** One run of simulated annealing: it takes a move for the worse less and less often. */
final class Annealing {
  /** The temperature falls geometrically in this many steps. */
  private static final int STEPS = 200;

  /** Quantiles of the exponential distribution, which spare the Metropolis rule a logarithm. */
  private static final double[] ALLOWANCE =
      IntStream.range(0, 4096).mapToDouble(i -> -StrictMath.log((i + 0.5) / 4096)).toArray();

  /**
   * The best plan of a run.
   *
   * @param value its objective, or infinity if it overflows some memory
   */
  record Result(Plan plan, double value, double energy) {
    static final Comparator<Result> BEST_FIRST =
        Comparator.comparingDouble(Result::value).thenComparingDouble(Result::energy);
  }

  private Annealing() {}

  /**
   * Cools from {@code hot} to {@code cold}, both fractions of the energy, over the whole budget.
   */
  static Result run(State state, double hot, double cold, Budget budget, Dice dice) {
    double energy = state.energy(Double.MAX_VALUE);
    state.keep();
    Result best = new Result(state.plan(), state.value(), energy);
    double value = best.value();
    long moves = 0;
    for (int step = 0; step < STEPS && !budget.isOptimal(best.value()); step++) {
      double temperature = best.energy() * hot * StrictMath.pow(cold / hot, step / (STEPS - 1.0));
      Budget slice = budget.share(1.0 / (STEPS - step));
      long lastMove = (long) (budget.iterations() * ((step + 1.0) / STEPS));
      for (; moves < lastMove && !slice.expired(); moves++) {
        if (!state.move(dice)) {
          state.undo();
          continue;
        }
        double limit = energy + temperature * ALLOWANCE[dice.below(ALLOWANCE.length)];
        double proposed = state.energy(limit);
        if (proposed > limit) {
          state.undo();
          continue;
        }
        state.keep();
        energy = proposed;
        value = state.value();
        if (improves(value, energy, best)) {
          best = new Result(state.plan(), value, energy);
        }
      }
      state.reweigh(Double.isInfinite(value));
      if (Double.isInfinite(value) && !budget.expired()) {
        energy = state.energy(Double.MAX_VALUE);
      }
    }
    return best;
  }

  private static boolean improves(double value, double energy, Result best) {
    double margin = 1 - Budget.TOLERANCE;
    return value < best.value() * margin
        || (value * margin <= best.value() && energy < best.energy() * margin);
  }
}
