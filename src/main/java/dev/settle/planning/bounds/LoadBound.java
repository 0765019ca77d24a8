package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A lower bound on max-load: the largest target load that one of three arguments refutes.
 *
 * <ol>
 *   <li>Some unit has no device, as every set of units around it has a higher load.
 *   <li>The work does not fit, once each unit bears its share of the transfers that its device must
 *       pay for.
 *   <li>The heaviest units outnumber the places that the devices have for them.
 * </ol>
 *
 * <p>The first two rest on minimum cuts. Let f be the least {@code transfers + w * work} of any set
 * that holds a unit. A device that holds it within the target T has {@code transfers + work <= T},
 * so for w = 1 we need f &le; T, and for w &lt; 1 its transfers are at least (f - wT) / (1 - w).
 */
final class LoadBound {
  private static final double[] WEIGHTS = {1, 0.25, 0.5, 0.125, 0.0625};
  private static final int BISECTIONS = 40;
  private static final int HEAVIEST = 64;

  private final Units units;
  private final int kinds;
  private final int[] devicesOfKind;
  private final double[] speeds;
  private final int[] heaviestFirst;

  /** By weight, kind and unit, a lower bound on f. */
  private final double[][][] around;

  private LoadBound(Units units, WorkLimit workLimit) {
    this.units = units;
    Problem problem = units.problem;
    kinds = problem.kindCount();
    devicesOfKind = new int[kinds];
    IntStream.range(0, problem.deviceCount())
        .forEach(device -> devicesOfKind[problem.kind(device)]++);
    speeds = units.speeds();
    heaviestFirst = Orders.rising(units.count, unit -> -units.leastTime(unit));
    around = new double[WEIGHTS.length][kinds][units.count];
    MinCut cuts = new MinCut(units, new Hypergraph(units));
    for (int w = 0; w < WEIGHTS.length; w++) {
      for (int kind = 0; kind < kinds; kind++) {
        cuts.configure(kind, WEIGHTS[w]);
        for (int unit : heaviestFirst) {
          around[w][kind][unit] = cuts.around(unit, workLimit);
        }
      }
    }
  }

  static double of(Units units, WorkLimit workLimit) {
    LoadBound bound = new LoadBound(units, workLimit);
    double refuted = 0;
    double open = 0;
    for (int unit = 0; unit < units.count; unit++) {
      refuted = Math.max(refuted, bound.leastLoadAround(unit));
      open += units.leastTime(unit);
    }
    open += refuted;
    for (int i = 0; i < BISECTIONS && refuted > 0; i++) {
      double target = (refuted + open) / 2;
      if (bound.workOverflows(target) || bound.placesRunOut(target)) {
        refuted = target;
      } else {
        open = target;
      }
    }
    return refuted;
  }

  private double leastLoadAround(int unit) {
    double least = POSITIVE_INFINITY;
    for (int kind = 0; kind < kinds; kind++) {
      if (units.allows(kind, unit)) {
        least = Math.min(least, around[0][kind][unit]);
      }
    }
    return least;
  }

  /** Returns the part of the target that a unit uses up: its time, and its share of transfers. */
  private double demand(int kind, int unit, double target) {
    if (!units.allows(kind, unit) || around[0][kind][unit] > target) {
      return POSITIVE_INFINITY;
    }
    double transfers = 0;
    for (int w = 1; w < WEIGHTS.length; w++) {
      transfers =
          Math.max(transfers, (around[w][kind][unit] - WEIGHTS[w] * target) / (1 - WEIGHTS[w]));
    }
    double time = units.time[kind][unit];
    return time == 0 ? 0 : time * target / Math.max(target - transfers, time);
  }

  private boolean workOverflows(double target) {
    double needed = 0;
    double[] usable = new double[kinds];
    for (int unit = 0; unit < units.count; unit++) {
      double least = POSITIVE_INFINITY;
      for (int kind = 0; kind < kinds; kind++) {
        least = Math.min(least, speeds[kind] * demand(kind, unit, target));
      }
      needed += least;
    }
    Arrays.setAll(usable, kind -> speeds[kind] * devicesOfKind[kind] * target);
    return needed > Arrays.stream(usable).sum() || overflowsWithoutSlowest(target);
  }

  /** The slowest kind may be of little use, since most units are too long for it. */
  private boolean overflowsWithoutSlowest(double target) {
    int slowest = Orders.rising(kinds, kind -> speeds[kind])[0];
    double needed = 0;
    for (int unit = 0; unit < units.count; unit++) {
      double least = demand(slowest, unit, target) < POSITIVE_INFINITY ? 0 : POSITIVE_INFINITY;
      for (int kind = 0; kind < kinds; kind++) {
        least = Math.min(least, speeds[kind] * demand(kind, unit, target));
      }
      needed += least;
    }
    double usable = 0;
    for (int kind = 0; kind < kinds; kind++) {
      usable += kind == slowest ? 0 : speeds[kind] * devicesOfKind[kind] * target;
    }
    return needed > usable;
  }

  /** Of any set of units, a device takes no more than the lightest ones that fit together. */
  private boolean placesRunOut(double target) {
    for (int count = 2; count <= Math.min(units.count, HEAVIEST); count++) {
      int places = 0;
      for (int kind = 0; kind < kinds; kind++) {
        double[] demands = new double[count];
        for (int i = 0; i < count; i++) {
          demands[i] = demand(kind, heaviestFirst[i], target);
        }
        Arrays.sort(demands);
        double load = 0;
        for (double demand : demands) {
          load += demand;
          places += load <= target * (1 + Budget.TOLERANCE) ? devicesOfKind[kind] : 0;
        }
      }
      if (places < count) {
        return true;
      }
    }
    return false;
  }
}
