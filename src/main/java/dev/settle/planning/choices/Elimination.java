package dev.settle.planning.choices;

import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Variable elimination: dynamic programming that removes one item at a time, and leaves a table of
 * its least cost for each combination of its neighbours' options. It takes the item with the
 * smallest table first, so its time is linear on chains, trees and other narrow graphs.
 */
final class Elimination {
  /** The most entries of all tables together, which bounds the memory. */
  private static final double MOST_ENTRIES = 1 << 23;

  /** A cost for each combination of the options of some items. The first varies slowest. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and its arrays stay in here.
  private record Factor(int[] items, double[] costs) {}

  private record Candidate(int item, int degree) {}

  private final Choices problem;
  private final int[] picks;
  private final List<Set<Integer>> neighbours = new ArrayList<>();
  private final IntArrayList order = new IntArrayList();
  private final int[] position;

  /** For each item, the factors of which it is the first item to be removed. */
  private final List<List<Factor>> buckets = new ArrayList<>();

  private Elimination(Choices problem) {
    this.problem = problem;
    picks = new int[problem.size()];
    position = new int[problem.size()];
    Arrays.fill(position, Integer.MAX_VALUE);
    for (int item = 0; item < problem.size(); item++) {
      neighbours.add(new TreeSet<>());
      buckets.add(new ArrayList<>());
    }
  }

  /** Returns the best picks, unless the tables would be too large. */
  static Optional<int[]> optimum(Choices problem, WorkLimit workLimit) {
    Elimination run = new Elimination(problem);
    return run.chooseOrder(workLimit) && run.eliminate(workLimit)
        ? Optional.of(run.readBack())
        : Optional.empty();
  }

  /** Orders the items by least degree, and leaves each with its neighbours at its removal. */
  private boolean chooseOrder(WorkLimit workLimit) {
    for (Choices.Pair link : problem.links) {
      if (freeItems(link.from(), link.to()).length == 2) {
        neighbours.get(link.from()).add(link.to());
        neighbours.get(link.to()).add(link.from());
      }
    }
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(
            Comparator.comparingInt(Candidate::degree).thenComparingInt(Candidate::item));
    for (int item : freeItems(IntStream.range(0, problem.size()).toArray())) {
      queue.add(new Candidate(item, neighbours.get(item).size()));
    }
    double entries = 0;
    while (!queue.isEmpty()) {
      Candidate next = queue.remove();
      Set<Integer> around = neighbours.get(next.item);
      if (position[next.item] != Integer.MAX_VALUE || around.size() != next.degree) {
        continue;
      }
      entries += combinations(next.item);
      if (entries > MOST_ENTRIES || !workLimit.spend((long) next.degree * next.degree)) {
        return false;
      }
      position[next.item] = order.size();
      order.add(next.item);
      for (int neighbour : around) {
        Set<Integer> theirs = neighbours.get(neighbour);
        theirs.addAll(around);
        theirs.remove(neighbour);
        theirs.remove(next.item);
        queue.add(new Candidate(neighbour, theirs.size()));
      }
    }
    return true;
  }

  /** An item with one option needs no removal, and ties no others together. */
  private int[] freeItems(int... items) {
    return Arrays.stream(items).filter(item -> problem.options(item) > 1).toArray();
  }

  private double combinations(int item) {
    return neighbours.get(item).stream().mapToDouble(problem::options).reduce(1, (a, b) -> a * b);
  }

  private boolean eliminate(WorkLimit workLimit) {
    for (Choices.Pair link : problem.links) {
      double[] costs = Arrays.stream(link.costs()).flatMapToDouble(Arrays::stream).toArray();
      file(new Factor(new int[] {link.from(), link.to()}, costs));
    }
    for (int item : order.toArray()) {
      int[] around = neighbours.get(item).stream().mapToInt(Integer::intValue).toArray();
      double[] least = new double[(int) combinations(item)];
      long reads = buckets.get(item).stream().mapToLong(factor -> factor.items.length).sum();
      if (!workLimit.spend(reads * least.length * problem.options(item))) {
        return false;
      }
      for (int entry = 0; entry < least.length; entry++) {
        int rest = entry;
        for (int i = around.length - 1; i >= 0; i--) {
          picks[around[i]] = rest % problem.options(around[i]);
          rest /= problem.options(around[i]);
        }
        least[entry] = pickBest(item);
      }
      file(new Factor(around, least));
    }
    return true;
  }

  private void file(Factor factor) {
    Arrays.stream(factor.items)
        .boxed()
        .min(Comparator.comparingInt(item -> position[item]))
        .ifPresent(first -> buckets.get(first).add(factor));
  }

  private int[] readBack() {
    order.asReversed().each(this::pickBest);
    return picks;
  }

  /** Gives an item its best option for the picks of those removed later, and returns its cost. */
  private double pickBest(int item) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int option = 0; option < problem.options(item); option++) {
      picks[item] = option;
      double cost = problem.costs.get(item)[option];
      for (Factor factor : buckets.get(item)) {
        int entry = 0;
        for (int other : factor.items) {
          entry = entry * problem.options(other) + picks[other];
        }
        cost += factor.costs[entry];
      }
      if (cost < least) {
        least = cost;
        best = option;
      }
    }
    picks[item] = best;
    return least;
  }
}
