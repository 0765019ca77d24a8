package dev.settle.planning.exact;

import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Lists the ideals at which a stage may end. Each list starts with the empty ideal. */
final class Ideals {
  /** The words of memory that a full list may take: 128 MiB, or some 500,000 small ideals. */
  private static final long MOST_WORDS = 1 << 24;

  /** A longer order than this is thinned to {@link #THINNED} prefixes. */
  private static final int LONGEST_WHOLE = 2048;

  private static final int THINNED = 384;

  private Ideals() {}

  /** An ideal, and the units that its descendants in the search may add next. */
  private record Branch(Ideal ideal, IntArrayList ready) {}

  /** Returns every ideal, or nothing if there are too many. */
  static Optional<List<Ideal>> all(Pipeline pipeline, Hypergraph hypergraph, WorkLimit workLimit) {
    Units units = pipeline.units;
    IntArrayList sources = new IntArrayList();
    IntStream.range(0, units.count)
        .filter(u -> pipeline.predecessors[u].length == 0)
        .forEach(sources::add);
    List<Ideal> ideals = new ArrayList<>(List.of(new Ideal(units)));
    Deque<Branch> stack = new ArrayDeque<>(List.of(new Branch(ideals.get(0), sources)));
    long words = 0;
    while (!stack.isEmpty()) {
      Branch branch = stack.element();
      if (branch.ready().isEmpty()) {
        stack.pop();
        continue;
      }
      // The ideals with this unit are listed now and those without it later, so each is met once.
      int unit = branch.ready().removeAtIndex(branch.ready().size() - 1);
      Ideal ideal = new Ideal(branch.ideal(), units, hypergraph, unit);
      IntArrayList ready = IntArrayList.newList(branch.ready());
      for (int successor : pipeline.successors[unit]) {
        if (hasAll(ideal, pipeline.predecessors[successor])) {
          ready.add(successor);
        }
      }
      words += ideal.footprint();
      // Every subset of the ready units makes an ideal.
      boolean hopeless = words + Math.scalb((double) ideal.footprint(), ready.size()) > MOST_WORDS;
      if (hopeless || !workLimit.spend(4L * ideal.footprint())) {
        return Optional.empty();
      }
      ideals.add(ideal);
      stack.push(new Branch(ideal, ready));
    }
    return Optional.of(ideals);
  }

  private static boolean hasAll(Ideal ideal, int[] units) {
    for (int unit : units) {
      if (!ideal.has(unit)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the prefixes of a topological order, or of a long one those with the cheapest cuts. */
  static List<Ideal> prefixes(Units units, Hypergraph hypergraph, int[] order) {
    int[] lengths =
        order.length <= LONGEST_WHOLE
            ? IntStream.rangeClosed(1, order.length).toArray()
            : cheapCuts(units, hypergraph, order);
    List<Ideal> ideals = new ArrayList<>(List.of(new Ideal(units)));
    for (int length : lengths) {
      Ideal last = ideals.get(ideals.size() - 1);
      ideals.add(new Ideal(last, units, hypergraph, Arrays.copyOfRange(order, last.count, length)));
    }
    return ideals;
  }

  /** Divides the order into windows, half by work and half by length, and takes a cut from each. */
  private static int[] cheapCuts(Units units, Hypergraph hypergraph, int[] order) {
    int[] position = TopologicalOrder.positions(order);
    double[] change = new double[order.length];
    for (int net = 0; net < hypergraph.pins.length; net++) {
      double cost = 0;
      for (double[] costs : hypergraph.cost) {
        cost += costs[net];
      }
      var span =
          Arrays.stream(hypergraph.pins[net]).map(unit -> position[unit]).summaryStatistics();
      change[span.getMin()] += cost;
      change[span.getMax()] -= cost;
    }
    double total = Arrays.stream(order).mapToDouble(units::leastTime).sum() + Double.MIN_NORMAL;
    int[] lengths = new int[THINNED + 1];
    double[] cheapest = new double[lengths.length];
    double cut = 0;
    double work = 0;
    for (int i = 0; i + 1 < order.length; i++) {
      cut += change[i];
      work += units.leastTime(order[i]);
      int window =
          Math.min(THINNED - 1, (int) ((work / total + (double) i / order.length) / 2 * THINNED));
      if (lengths[window] == 0 || cut <= cheapest[window]) {
        lengths[window] = i + 1;
        cheapest[window] = cut;
      }
    }
    lengths[THINNED] = order.length;
    return Arrays.stream(lengths).filter(length -> length > 0).sorted().distinct().toArray();
  }
}
