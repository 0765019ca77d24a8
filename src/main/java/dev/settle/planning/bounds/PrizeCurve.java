package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.bounds.JoinTree.Join;
import dev.settle.planning.bounds.JoinTree.Net;
import dev.settle.planning.bounds.JoinTree.Table;
import dev.settle.planning.bounds.JoinTree.Unit;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * For one kind of device, a lower bound on the load at which it can collect each prize. A
 * <em>curve</em> has at index p the least load for a prize of p or more, and ends where that load
 * passes a ceiling.
 */
final class PrizeCurve {
  /** The numbers that the tables may hold: 128 MiB. */
  private static final long MOST_NUMBERS = 1 << 24;

  private static final double[] NONE = {};
  private static final double[] FREE = {0};

  /**
   * What a kind of device pays.
   *
   * @param tree the tables of a {@link JoinTree} with that kind's nets
   * @param time for each unit; infinite if the device cannot hold it
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  record Costs(List<Table> tree, double[] time) {}

  private final List<Table> nodes;
  private final double ceiling;

  /** By node and state, a curve. */
  private final double[][][] tables;

  private long steps;

  private PrizeCurve(List<Table> nodes, double ceiling) {
    this.nodes = nodes;
    this.ceiling = ceiling;
    tables = new double[nodes.size()][][];
  }

  /** Returns the curve for these prizes of the units, unless the work or the memory runs out. */
  static Optional<PrizeCurve> of(Costs costs, int[] prize, double ceiling, WorkLimit workLimit) {
    PrizeCurve curve = new PrizeCurve(costs.tree(), ceiling);
    long numbers = 0;
    for (int index = 0; index < curve.tables.length; index++) {
      curve.steps = 0;
      curve.tables[index] = curve.table(curve.nodes.get(index), costs, prize);
      for (double[] loads : curve.tables[index]) {
        numbers += loads.length + 2;
        curve.steps += loads.length + 8;
      }
      if (numbers > MOST_NUMBERS || !workLimit.spend(curve.steps / 2)) {
        return Optional.empty();
      }
    }
    return Optional.of(curve);
  }

  /** Returns the least load for each prize, as far as the ceiling. Do not change it. */
  double[] loads() {
    return tables[tables.length - 1][0];
  }

  /** Returns the units with which a device collects a prize at the least load. */
  BitSet collecting(int wanted) {
    BitSet held = new BitSet();
    int[] state = new int[tables.length];
    int[] prize = new int[tables.length];
    prize[tables.length - 1] = wanted;
    for (int index = tables.length - 1; index >= 0; index--) {
      Table node = nodes.get(index);
      if (node instanceof Join join) {
        double least = POSITIVE_INFINITY;
        for (int way = state[index] * join.ways(); way < (state[index] + 1) * join.ways(); way++) {
          double[] left = tables[join.left()][join.leftState()[way]];
          double[] right = tables[join.right()][join.rightState()[way]];
          if (left.length == 0 || right.length == 0) {
            continue;
          }
          int share = bestShare(left, right, prize[index]);
          double load = at(left, share) + at(right, prize[index] - share);
          if (load < least) {
            least = load;
            state[join.left()] = join.leftState()[way];
            state[join.right()] = join.rightState()[way];
            prize[join.left()] = share;
            prize[join.right()] = prize[index] - share;
          }
        }
      } else if (node instanceof Unit && state[index] == 1) {
        held.set(node.scope()[0]);
      }
    }
    return held;
  }

  private static int bestShare(double[] left, double[] right, int prize) {
    int best = Math.max(0, prize - right.length + 1);
    for (int share = best + 1; share <= Math.min(prize, left.length - 1); share++) {
      if (left[share] + right[prize - share] < left[best] + right[prize - best]) {
        best = share;
      }
    }
    return best;
  }

  private static double at(double[] curve, int prize) {
    return prize < curve.length ? curve[prize] : POSITIVE_INFINITY;
  }

  private double[][] table(Table node, Costs costs, int[] prize) {
    double[][] table = new double[1 << node.scope().length][];
    if (node instanceof Join join) {
      double[][] left = tables[join.left()];
      double[][] right = tables[join.right()];
      Arrays.fill(table, NONE);
      for (int way = 0; way < table.length * join.ways(); way++) {
        int state = way / join.ways();
        double[] sum = sum(left[join.leftState()[way]], right[join.rightState()[way]]);
        table[state] = min(table[state], sum);
      }
    } else if (node instanceof Net net) {
      Arrays.fill(table, flat(net.cost(), 0));
      table[0] = FREE;
      table[table.length - 1] = FREE;
    } else if (node instanceof Unit) {
      int unit = node.scope()[0];
      table[0] = FREE;
      table[1] = flat(costs.time()[unit], prize[unit]);
    } else {
      table[0] = FREE;
    }
    return table;
  }

  private double[] flat(double load, int prize) {
    double[] curve = new double[load > ceiling ? 0 : prize + 1];
    Arrays.fill(curve, load);
    return curve;
  }

  /** Returns the min-plus convolution of two curves. */
  private double[] sum(double[] a, double[] b) {
    double[] longer = a.length >= b.length ? a : b;
    double[] shorter = a.length >= b.length ? b : a;
    if (shorter.length == 0 || a[0] + b[0] > ceiling) {
      return NONE;
    }
    if (shorter.length == 1 && shorter[0] == 0) {
      return longer;
    }
    double[] sum = new double[a.length + b.length - 1];
    Arrays.fill(sum, POSITIVE_INFINITY);
    int length = 0;
    for (int i = 0; i < shorter.length; i++) {
      int j = 0;
      for (; j < longer.length && shorter[i] + longer[j] <= ceiling; j++) {
        double load = shorter[i] + longer[j];
        sum[i + j] = load < sum[i + j] ? load : sum[i + j];
      }
      length = j > 0 ? Math.max(length, i + j) : length;
      steps += j;
    }
    return length == sum.length ? sum : Arrays.copyOf(sum, length);
  }

  private static double[] min(double[] a, double[] b) {
    double[] longer = a.length >= b.length ? a : b;
    double[] shorter = a.length >= b.length ? b : a;
    double[] min = shorter.length == 0 ? longer : longer.clone();
    for (int prize = 0; prize < shorter.length; prize++) {
      min[prize] = Math.min(min[prize], shorter[prize]);
    }
    return min;
  }
}
