package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.JoinTree.Net;
import dev.settle.planning.bounds.JoinTree.Table;
import dev.settle.planning.bounds.PrizeCurve.Costs;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A lower bound on max-load for large, narrow graphs, such as a network's training step.
 *
 * <p>Put a whole number of prizes on each unit. In any plan the devices collect them all, so a load
 * is refuted if they could not do so even when each takes the best set that it can afford,
 * transfers included. {@link PrizeCurve} finds that set. Any prizes give a proof. Good ones are
 * found by multiplicative weights: what the best sets hold is worth less in the next round.
 */
public final class PrizeBound {
  private static final int PRIZES_FOR_A_DEVICE = 128;
  private static final int MOST_PRIZES = 2048;
  private static final int MOST_KINDS = 4;
  private static final int WIDEST_SCOPE = 8;
  private static final int ROUNDS_FOR_A_DEVICE = 16;
  private static final int PRIZES_FOR_A_STRETCH = 3;

  /** The part of its worth that a unit loses in the first round if every device wants it. */
  private static final double FIRST_RATE = 0.3;

  /** A net that costs less than this part of a prize's worth of work is left out. */
  private static final double NEGLIGIBLE = 0.05;

  /** How far above the best bound a round looks. Tables are shorter for less. */
  private static final double HEADROOM = 1.2;

  private final int[] devicesOfKind;
  private final List<Costs> kinds;
  private final int prizes;

  /** The units that may get prizes, with neighbours close together. */
  private final int[] order;

  private final double[] worth;

  private PrizeBound(Units units, List<Costs> kinds, int prizes) {
    this.kinds = kinds;
    this.prizes = prizes;
    Problem problem = units.problem;
    devicesOfKind = new int[kinds.size()];
    IntStream.range(0, problem.deviceCount()).forEach(d -> devicesOfKind[problem.kind(d)]++);
    List<Table> fullest = kinds.get(0).tree();
    for (Costs costs : kinds) {
      fullest = costs.tree().size() > fullest.size() ? costs.tree() : fullest;
    }
    order = heaviestOfEachStretch(units, JoinTree.leaves(fullest), prizes / PRIZES_FOR_A_STRETCH);
    worth = new double[units.count];
    Arrays.stream(order).forEach(unit -> worth[unit] = units.leastTime(unit));
  }

  /** Picks one unit for each stretch of equal work. A light one would be too easy to take alone. */
  private static int[] heaviestOfEachStretch(Units units, int[] order, int stretches) {
    double share = Arrays.stream(order).mapToDouble(units::leastTime).sum() / stretches;
    IntArrayList picked = new IntArrayList();
    double work = 0;
    int heaviest = -1;
    for (int unit : order) {
      work += units.leastTime(unit);
      if (heaviest < 0 || units.leastTime(unit) > units.leastTime(heaviest)) {
        heaviest = unit;
      }
      if (work >= share) {
        picked.add(heaviest);
        work = 0;
        heaviest = -1;
      }
    }
    return picked.toArray();
  }

  /** Returns the best bound that the work allows, which is 0 if it allows no round. */
  public static double of(Units units, WorkLimit workLimit) {
    Problem problem = units.problem;
    double work = IntStream.range(0, units.count).mapToDouble(units::leastTime).sum();
    if (work < Double.MIN_NORMAL || work == POSITIVE_INFINITY || problem.kindCount() > MOST_KINDS) {
      return 0;
    }
    int wanted = Math.min(PRIZES_FOR_A_DEVICE * problem.deviceCount(), 8 * units.count);
    int prizes = Math.min(MOST_PRIZES, wanted);
    Hypergraph hypergraph = new Hypergraph(units);
    List<Costs> kinds = new ArrayList<>();
    for (int kind = 0; kind < problem.kindCount(); kind++) {
      List<Net> nets = JoinTree.nets(hypergraph, kind, NEGLIGIBLE * work / prizes);
      List<Table> tree =
          JoinTree.of(units.count, u -> units.leastTime(u) > 0, nets, WIDEST_SCOPE, workLimit);
      if (workLimit.exhausted()) {
        return 0;
      }
      kinds.add(new Costs(tree, times(units, kind)));
    }
    double bound = new PrizeBound(units, kinds, prizes).improve(work, workLimit);
    return bound * (1 - Budget.TOLERANCE);
  }

  private static double[] times(Units units, int kind) {
    return IntStream.range(0, units.count)
        .mapToDouble(unit -> units.allows(kind, unit) ? units.time[kind][unit] : POSITIVE_INFINITY)
        .toArray();
  }

  private double improve(double work, WorkLimit workLimit) {
    int devices = Arrays.stream(devicesOfKind).sum();
    double best = 0;
    double ceiling = 2 * work / devices;
    for (int round = 0; round < ROUNDS_FOR_A_DEVICE * devices; round++) {
      int[] prize = dealPrizes();
      List<PrizeCurve> curves = new ArrayList<>();
      for (Costs costs : kinds) {
        Optional<PrizeCurve> curve = PrizeCurve.of(costs, prize, ceiling, workLimit);
        if (curve.isEmpty()) {
          return best;
        }
        curves.add(curve.get());
      }
      int[] collected = new int[kinds.size()];
      double load = leastLoadToCollect(Arrays.stream(prize).sum(), curves, collected);
      best = Math.max(best, Math.min(load, ceiling));
      ceiling = best * (load > ceiling ? 2 : HEADROOM);
      double rate = FIRST_RATE / (devices + round / 4.0);
      for (int kind = 0; kind < collected.length; kind++) {
        double factor = Math.exp(-rate * devicesOfKind[kind]);
        curves.get(kind).collecting(collected[kind]).stream().forEach(u -> worth[u] *= factor);
      }
    }
    return best;
  }

  /** Deals out prizes in proportion to worth, and carries each remainder on to a neighbour. */
  private int[] dealPrizes() {
    double scale = prizes / Arrays.stream(worth).sum();
    int[] prize = new int[worth.length];
    double remainder = 0;
    for (int unit : order) {
      double due = worth[unit] * scale;
      if (due >= 0.5) {
        prize[unit] = (int) Math.round(due + remainder);
        remainder += due - prize[unit];
      }
    }
    return prize;
  }

  /**
   * Returns the least load at which the devices' prizes add up to {@code total}, or infinity if
   * that is past the curves' ends. Fills in what one device of each kind then collects.
   */
  private double leastLoadToCollect(int total, List<PrizeCurve> curves, int[] collected) {
    double load = 0;
    for (int sum = 0; sum < total; ) {
      int cheapest = -1;
      load = POSITIVE_INFINITY;
      for (int kind = 0; kind < collected.length; kind++) {
        double[] loads = curves.get(kind).loads();
        if (collected[kind] + 1 < loads.length && loads[collected[kind] + 1] < load) {
          cheapest = kind;
          load = loads[collected[kind] + 1];
        }
      }
      if (cheapest < 0) {
        break;
      }
      collected[cheapest]++;
      sum += devicesOfKind[cheapest];
    }
    return load;
  }
}
