package dev.settle.planning.bounds;

import dev.settle.planning.units.Orders;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * The master problem of {@link ConfigurationBound}: the devices of each kind are shared out among
 * known sets of units, so as to cover every unit as well as possible.
 *
 * <p>It minimises the sum of the weights {@code base * exp(-sharpness * cover)} by pairwise
 * Frank-Wolfe steps. These weights are smoothed dual values. The duals of a simplex method would
 * jump between extremes, and need many more columns.
 */
final class FractionalCover {
  /** A set of units that one device can hold, and its share of the devices. */
  static final class Column {
    private final int[] units;
    private final double load;
    private final double memory;
    private double share;
    private int idleSweeps;

    /** Takes the sorted units, their load, and the fraction of memory that they fill. */
    Column(int[] units, double load, double memory) {
      this.units = units;
      this.load = load;
      this.memory = memory;
    }
  }

  private static final int MOST_IDLE_SWEEPS = 200;

  private final double[] base;
  private final double[] weights;
  private final double[] cover;

  /** By kind of device. The first column of each is the empty set. */
  private final List<List<Column>> columns = new ArrayList<>();

  private final int[] gained;
  private final int[] lost;
  private double sharpness;

  FractionalCover(double[] base, int[] devicesOfKind) {
    this.base = base;
    weights = base.clone();
    cover = new double[base.length];
    gained = new int[base.length];
    lost = new int[base.length];
    for (int devices : devicesOfKind) {
      Column empty = new Column(new int[0], 0, 0);
      empty.share = devices;
      columns.add(new ArrayList<>(List.of(empty)));
    }
  }

  /** Returns the weights, which sum to 1 after {@link #balance}. Do not change them. */
  double[] weights() {
    return weights;
  }

  double weight(Column column) {
    double sum = 0;
    for (int unit : column.units) {
      sum += weights[unit];
    }
    return sum;
  }

  /** Returns the weight that the devices hold with their present shares. */
  double heldWeight() {
    double sum = 0;
    for (int unit = 0; unit < cover.length; unit++) {
      sum += weights[unit] * cover[unit];
    }
    return sum;
  }

  /** Returns the weight of a kind's heaviest known set. */
  double mostWeight(int kind) {
    return columns.get(kind).stream().mapToDouble(this::weight).max().orElseThrow();
  }

  void add(int kind, Column column) {
    columns.get(kind).add(column);
  }

  /** Returns whether a set that has a share needs more memory than its device has. */
  boolean overflowsMemory() {
    return columns.stream()
        .flatMap(List::stream)
        .anyMatch(column -> column.share > 0 && column.memory > Grid.FULL);
  }

  /** Forgets the sets that lie outside a grid. */
  void dropOutside(Grid grid) {
    Predicate<Column> outside = column -> !grid.contains(column.load, column.memory);
    for (List<Column> ofKind : columns) {
      ofKind.get(0).share += ofKind.stream().filter(outside).mapToDouble(c -> c.share).sum();
      ofKind.removeIf(outside);
    }
  }

  /** Moves shares from light sets to heavy ones, {@code sweeps} times over. */
  void balance(double newSharpness, int sweeps, WorkLimit workLimit) {
    sharpness = newSharpness;
    reweigh();
    for (int i = 0; i < sweeps && !workLimit.exhausted(); i++) {
      columns.forEach(ofKind -> sweep(ofKind, workLimit));
    }
    reweigh();
    workLimit.spend(20L * cover.length);
  }

  private void reweigh() {
    Arrays.fill(cover, 0);
    for (List<Column> ofKind : columns) {
      ofKind.subList(1, ofKind.size()).removeIf(column -> column.idleSweeps > MOST_IDLE_SWEEPS);
      for (Column column : ofKind) {
        for (int unit : column.units) {
          cover[unit] += column.share;
        }
      }
    }
    double least = Arrays.stream(cover).min().orElseThrow();
    // StrictMath gives the same bits on every machine.
    Arrays.setAll(weights, u -> base[u] * StrictMath.exp(sharpness * (least - cover[u])));
    double total = Arrays.stream(weights).sum();
    Arrays.setAll(weights, unit -> weights[unit] / total);
  }

  private void sweep(List<Column> ofKind, WorkLimit workLimit) {
    double[] held = new double[ofKind.size()];
    for (int i = 0; i < held.length; i++) {
      Column column = ofKind.get(i);
      held[i] = weight(column);
      column.idleSweeps = column.share > 0 ? 0 : column.idleSweeps + 1;
      workLimit.spend(column.units.length / 2 + 20);
    }
    int[] rising = Orders.rising(held.length, i -> held[i]);
    int heavy = rising.length - 1;
    for (int light = 0; light < heavy; light++) {
      Column from = ofKind.get(rising[light]);
      if (from.share > 0) {
        Column to = ofKind.get(rising[heavy--]);
        shift(from, to);
        workLimit.spend(from.units.length + to.units.length + 30);
      }
    }
  }

  /** Moves the share that leaves the two sets equally heavy, or all that there is. */
  private void shift(Column from, Column to) {
    int gains = difference(to.units, from.units, gained);
    int losses = difference(from.units, to.units, lost);
    double gain = sum(gained, gains);
    double loss = sum(lost, losses);
    if (gain <= loss) {
      return;
    }
    double exponent = Math.min(StrictMath.log(gain / loss) / 2, 20);
    double amount = Math.min(from.share, exponent / sharpness);
    from.share -= amount;
    to.share += amount;
    to.idleSweeps = 0;
    double factor = StrictMath.exp(sharpness * amount);
    scale(gained, gains, 1 / factor);
    scale(lost, losses, factor);
  }

  /** Writes the members of one sorted set that another lacks, and returns their number. */
  private static int difference(int[] these, int[] without, int[] into) {
    int count = 0;
    int next = 0;
    for (int unit : these) {
      while (next < without.length && without[next] < unit) {
        next++;
      }
      if (next == without.length || without[next] != unit) {
        into[count++] = unit;
      }
    }
    return count;
  }

  private double sum(int[] units, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += weights[units[i]];
    }
    return sum;
  }

  private void scale(int[] units, int count, double factor) {
    for (int i = 0; i < count; i++) {
      weights[units[i]] *= factor;
    }
  }
}
