package dev.settle.planning.choices;

import dev.settle.planning.Budget;
import dev.settle.planning.bounds.MaxFlow;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Searches by minimum cuts. One cut gives the best mix of two sets of picks, provided that each
 * link is submodular: it costs no more to take both ends from one set than from different sets.
 */
final class CutSearch {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and its arrays stay in here.
  private record Mix(int[] picks, boolean isBest) {}

  private final Choices problem;
  private final WorkLimit workLimit;

  CutSearch(Choices problem, WorkLimit workLimit) {
    this.problem = problem;
    this.workLimit = workLimit;
  }

  /** Returns the optimum if one cut proves it, which needs at most two options for each item. */
  Optional<int[]> optimum() {
    int[] last = IntStream.range(0, problem.size()).map(i -> problem.options(i) - 1).toArray();
    if (Arrays.stream(last).anyMatch(option -> option > 1)) {
      return Optional.empty();
    }
    return Optional.of(mix(new int[last.length], last)).filter(Mix::isBest).map(Mix::picks);
  }

  /** Lets any set of items move to one kind, for as long as that helps (alpha-expansion). */
  int[] localOptimum() {
    int[] kinds = problem.kinds.stream().flatMapToInt(Arrays::stream).distinct().sorted().toArray();
    int[] best = new int[problem.size()];
    double before;
    do {
      before = problem.total(best);
      for (int kind : kinds) {
        int[] moved = allOn(kind, best);
        // The plain move matters where a link is not submodular, or the cut was stopped.
        best = cheaper(cheaper(best, mix(best, moved).picks()), moved);
      }
    } while (problem.total(best) < before * (1 - Budget.TOLERANCE) && !workLimit.exhausted());
    return best;
  }

  private int[] cheaper(int[] first, int[] second) {
    return problem.total(second) < problem.total(first) ? second : first;
  }

  private int[] allOn(int kind, int[] otherwise) {
    int[] picks = otherwise.clone();
    for (int item = 0; item < picks.length; item++) {
      int option = Arrays.binarySearch(problem.kinds.get(item), kind);
      if (option >= 0) {
        picks[item] = option;
      }
    }
    return picks;
  }

  /** An item on the source's side of the cut takes {@code first}, and any other {@code second}. */
  private Mix mix(int[] first, int[] second) {
    int source = problem.size();
    double[] costOfSecond = new double[source];
    Arrays.setAll(
        costOfSecond, i -> problem.costs.get(i)[second[i]] - problem.costs.get(i)[first[i]]);
    IntArrayList heads = new IntArrayList();
    DoubleArrayList capacities = new DoubleArrayList();
    boolean isSubmodular = true;
    for (Choices.Pair link : problem.links) {
      double neither = link.cost(first);
      double both = link.cost(second);
      double onlyFrom = link.costs()[second[link.from()]][first[link.to()]];
      double onlyTo = link.costs()[first[link.from()]][second[link.to()]];
      double split = (onlyFrom + onlyTo) - (neither + both);
      isSubmodular &= split >= 0;
      // Half of the cost of a split goes on each direction, which keeps the flow local.
      double half = Math.max(0, split) / 2;
      costOfSecond[link.from()] += (both - neither + onlyFrom - onlyTo) / 2;
      costOfSecond[link.to()] += (both - neither + onlyTo - onlyFrom) / 2;
      heads.addAll(link.to(), link.from());
      capacities.addAll(half, half);
    }
    for (int item = 0; item < source; item++) {
      heads.addAll(item, source);
      capacities.addAll(Math.max(0, costOfSecond[item]), 0);
    }
    MaxFlow network = new MaxFlow(source + 1, heads.toArray());
    capacities.forEachWithIndex((capacity, arc) -> network.setCapacity(arc, capacity));
    for (int item = 0; item < source; item++) {
      network.setDrain(item, Math.max(0, -costOfSecond[item]));
    }
    network.from(source, 0, workLimit);
    int[] picks = new int[source];
    Arrays.setAll(picks, item -> network.isOnSourceSide(item) ? first[item] : second[item]);
    return new Mix(picks, isSubmodular && !workLimit.exhausted());
  }
}
