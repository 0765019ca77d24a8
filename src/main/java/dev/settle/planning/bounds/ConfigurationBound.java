package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.FractionalCover.Column;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A lower bound on max-load from the configuration linear programme.
 *
 * <p>Give each unit a weight. A plan puts all the weight on the devices, so a load is refuted if
 * the most weight that each device can hold within it, transfers included, sums to less than the
 * total. That holds for any weights, so only {@link #prove} has to be right. The rest is column
 * generation, which looks for weights that refute a target a little above the bound so far.
 */
public final class ConfigurationBound {
  private static final int MOST_UNITS_TIMES_KINDS = 20_000;

  /** Nets that cost less than this fraction of the known bound are left out. */
  private static final double NEGLIGIBLE_COST = 1e-4;

  /** A target is this many times the bound so far, or more while proofs reach their limits. */
  private static final double STRIDE = 1.03;

  private static final double LONGEST_STRIDE = 1.5;

  /** The search ends when a target of this many times the bound has withstood it. */
  private static final double PRECISION = 1.005;

  /** Weights start smooth, which takes few columns, and are sharpened only where they must be. */
  private static final double FIRST_SHARPNESS = 8;

  private static final double LAST_SHARPNESS = 200;

  /** A target that is not decided in this many rounds is too near the optimum of the programme. */
  private static final int MOST_ROUNDS = 200;

  private static final int SWEEPS = 5;

  /** A search's grid starts coarse, and is refined whenever a proof shows that it missed a set. */
  private static final int FIRST_COLUMNS = 32;

  private static final int LAST_COLUMNS = 128;
  private static final int COLUMNS_FOR_A_ROW = 4;
  private static final int PROOF_COLUMNS = 4096;
  private static final int FIRST_PROOF_COLUMNS_WITH_MEMORY = 512;

  /** The part of the heaviest known weight that a search charges for a full device. */
  private static final double PRICE = 0.8;

  private final WorkLimit workLimit;
  private final int[] devicesOfKind;
  private final List<CutKnapsack> knapsacks = new ArrayList<>();
  private final FractionalCover cover;
  private final Fronts fronts = new Fronts();

  private double proven;
  private double stride = STRIDE;
  private double sharpness = FIRST_SHARPNESS;
  private int columns = FIRST_COLUMNS;
  private int proofColumns = PROOF_COLUMNS;

  /** Memory makes the fronts far longer, so it is ignored until it is seen to matter. */
  private boolean countsMemory;

  private ConfigurationBound(Units units, double known, WorkLimit workLimit) {
    this.workLimit = workLimit;
    proven = known;
    Problem problem = units.problem;
    devicesOfKind = new int[problem.kindCount()];
    IntStream.range(0, problem.deviceCount())
        .forEach(device -> devicesOfKind[problem.kind(device)]++);
    Hypergraph hypergraph = new Hypergraph(units);
    for (int kind = 0; kind < devicesOfKind.length && !workLimit.exhausted(); kind++) {
      knapsacks.add(new CutKnapsack(units, hypergraph, kind, NEGLIGIBLE_COST * known, workLimit));
    }
    // A unit that takes no time starts with a little weight, which can then grow.
    double[] base = new double[units.count];
    Arrays.setAll(base, unit -> units.leastTime(unit) / known + 0.01 / units.count);
    cover = new FractionalCover(base, devicesOfKind);
  }

  /** Returns a bound that is at least {@code known}, which must itself be a lower bound. */
  public static double above(double known, Units units, WorkLimit workLimit) {
    boolean tooLarge = (long) units.count * units.problem.kindCount() > MOST_UNITS_TIMES_KINDS;
    if (tooLarge || known < Double.MIN_NORMAL || known == POSITIVE_INFINITY) {
      return known;
    }
    return new ConfigurationBound(units, known, workLimit).raise();
  }

  /** Strides upward until a target withstands, and then bisects. */
  private double raise() {
    double withstood = POSITIVE_INFINITY;
    while (withstood > proven * PRECISION && !workLimit.exhausted()) {
      double target = Math.min(proven * stride, (proven + withstood) / 2);
      boolean refuted = refute(target);
      stride = proven >= target * stride ? Math.min(stride * stride, LONGEST_STRIDE) : STRIDE;
      if (refuted) {
        continue;
      }
      if (!countsMemory && cover.overflowsMemory()) {
        countsMemory = true;
        columns = FIRST_COLUMNS;
        proofColumns = Math.min(proofColumns, FIRST_PROOF_COLUMNS_WITH_MEMORY);
        sharpness = FIRST_SHARPNESS;
        withstood = POSITIVE_INFINITY;
      } else {
        withstood = target;
      }
    }
    return proven;
  }

  /** Generates columns until the target is refuted, or they seem to cover every unit. */
  private boolean refute(double target) {
    cover.dropOutside(searchGrid(target));
    sharpness = Math.max(FIRST_SHARPNESS, sharpness / 4);
    double[] bestWeights = cover.weights();
    double leastReachable = POSITIVE_INFINITY;
    for (int round = 0;
        round < MOST_ROUNDS && sharpness <= LAST_SHARPNESS && !workLimit.exhausted();
        round++) {
      cover.balance(sharpness, SWEEPS, workLimit);
      double reachable = addColumns(target);
      double held = cover.heldWeight();
      if (reachable < 1 - Budget.TOLERANCE) {
        proven = Math.max(proven, prove(cover.weights(), target));
        if (proven >= target) {
          return true;
        }
        refineGrids();
        continue;
      }
      if (reachable < leastReachable) {
        leastReachable = reachable;
        bestWeights = cover.weights().clone();
      }
      if (reachable - held <= Math.max(held - 1, 1e-4)) {
        // Better columns would add little, so these weights are too smooth to refute the target.
        sharpness *= 1.5;
      }
    }
    // Weights that nearly refute the target may refute a little less.
    if (leastReachable < target / proven) {
      proven = Math.max(proven, prove(bestWeights, target));
    }
    return proven >= target;
  }

  /** A proof has found more weight than the search did, so one of their grids is too coarse. */
  private void refineGrids() {
    columns = Math.min(2 * columns, LAST_COLUMNS);
    if (countsMemory) {
      proofColumns = Math.min(2 * proofColumns, PROOF_COLUMNS);
    }
  }

  private Grid searchGrid(double target) {
    return new Grid(target, columns, countsMemory ? columns / COLUMNS_FOR_A_ROW : 1);
  }

  private Grid proofGrid(double limit) {
    return countsMemory
        ? new Grid(limit, proofColumns / 4, proofColumns / 4 / COLUMNS_FOR_A_ROW)
        : new Grid(limit, proofColumns, 1);
  }

  /** Adds a heavy set for each kind, and returns the weight that all devices seem able to hold. */
  private double addColumns(double target) {
    double reachable = 0;
    for (int kind = 0; kind < devicesOfKind.length; kind++) {
      double most = cover.mostWeight(kind);
      fronts.startSearch(searchGrid(target), PRICE * most);
      if (knapsacks.get(kind).solve(cover.weights(), fronts, workLimit)) {
        Column column = fronts.heaviestWithin(target);
        if (cover.weight(column) > most) {
          most = cover.weight(column);
          cover.add(kind, column);
        }
      }
      reachable += devicesOfKind[kind] * most;
    }
    return reachable;
  }

  /**
   * Returns the least load, up to a stride past the target, at which the devices might hold all the
   * weight. It also adds the heaviest sets within the target, which a search may have missed.
   */
  private double prove(double[] weights, double target) {
    double limit = target * stride;
    List<WeightByLoad> ofKind = new ArrayList<>();
    for (int kind = 0; kind < devicesOfKind.length; kind++) {
      fronts.startProof(proofGrid(limit));
      while (!knapsacks.get(kind).solve(weights, fronts, workLimit)) {
        if (workLimit.exhausted() || proofColumns <= LAST_COLUMNS) {
          return 0;
        }
        proofColumns /= 2; // There were too many points.
        fronts.startProof(proofGrid(limit));
      }
      ofKind.add(fronts.last());
      cover.add(kind, fronts.heaviestWithin(target));
    }
    double total = Arrays.stream(weights).sum() * (1 - Budget.TOLERANCE);
    double least = limit;
    for (WeightByLoad function : ofKind) {
      for (double load : function.loads()) {
        if (load < least && mostWeight(ofKind, load) >= total) {
          least = load;
        }
      }
    }
    return least;
  }

  private double mostWeight(List<WeightByLoad> ofKind, double load) {
    double most = 0;
    for (int kind = 0; kind < devicesOfKind.length; kind++) {
      most += devicesOfKind[kind] * ofKind.get(kind).within(load);
    }
    return most;
  }
}
