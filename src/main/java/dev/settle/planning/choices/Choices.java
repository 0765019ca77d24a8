package dev.settle.planning.choices;

import dev.settle.planning.Budget;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A problem in which each item takes one of its options, and the total is the cost of those options
 * plus that of the links between items. Costs must be finite and not negative.
 */
public final class Choices {
  /** A cost for each option of {@code from}, and then each option of {@code to}. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and its arrays stay in here.
  record Pair(int from, int to, double[][] costs) {
    double cost(int[] picks) {
      return costs[picks[from]][picks[to]];
    }
  }

  final List<int[]> kinds = new ArrayList<>();
  final List<double[]> costs = new ArrayList<>();
  final List<Pair> links = new ArrayList<>();

  /** Makes a problem with no items. */
  public Choices() {}

  /**
   * Adds an item that has at least one option, and returns its number.
   *
   * @param optionKinds a rising number for each option. Options of one kind, such as those on one
   *     device, are expected to be cheap to link. That guides the search, and is not relied on.
   */
  public int addItem(int[] optionKinds, double[] optionCosts) {
    kinds.add(optionKinds.clone());
    costs.add(optionCosts.clone());
    return costs.size() - 1;
  }

  /** Adds {@code table[a][b]} to the total when two different items take options a and b. */
  public void addLink(int from, int to, double[][] table) {
    links.add(new Pair(from, to, table));
  }

  /** Returns the total when each item takes the option that {@code picks} gives it. */
  public double total(int[] picks) {
    double total = 0;
    for (int item = 0; item < size(); item++) {
      total += costs.get(item)[picks[item]];
    }
    for (Pair link : links) {
      total += link.cost(picks);
    }
    return total;
  }

  /**
   * Returns the best picks that it finds. Each of three methods may take {@code steps} steps of a
   * few nanoseconds: one minimum cut, variable elimination, and a local search by minimum cuts.
   */
  public Selection solve(long steps) {
    Supplier<WorkLimit> limit = () -> WorkLimit.atMost(Budget.ofIterations(steps), steps);
    Optional<int[]> optimum =
        new CutSearch(this, limit.get()).optimum().or(() -> Elimination.optimum(this, limit.get()));
    int[] picks = optimum.orElseGet(() -> new CutSearch(this, limit.get()).localOptimum());
    double total = total(picks);
    return new Selection(
        IntArrayList.newListWith(picks).toImmutable(),
        total,
        optimum.isPresent() ? total : Math.min(total, lowerBound()));
  }

  int size() {
    return costs.size();
  }

  int options(int item) {
    return costs.get(item).length;
  }

  /** Shares each item's costs among its links, and lets each link choose for itself. */
  private double lowerBound() {
    int[] degree = new int[size()];
    for (Pair link : links) {
      degree[link.from]++;
      degree[link.to]++;
    }
    double bound = 0;
    for (int item = 0; item < size(); item++) {
      bound += degree[item] == 0 ? Arrays.stream(costs.get(item)).min().orElseThrow() : 0;
    }
    for (Pair link : links) {
      double least = Double.POSITIVE_INFINITY;
      for (int a = 0; a < options(link.from); a++) {
        for (int b = 0; b < options(link.to); b++) {
          double shares =
              costs.get(link.from)[a] / degree[link.from] + costs.get(link.to)[b] / degree[link.to];
          least = Math.min(least, link.costs[a][b] + shares);
        }
      }
      bound += least;
    }
    return bound;
  }
}
