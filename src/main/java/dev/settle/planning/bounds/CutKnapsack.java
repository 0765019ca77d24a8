package dev.settle.planning.bounds;

import dev.settle.planning.Device;
import dev.settle.planning.bounds.JoinTree.Join;
import dev.settle.planning.bounds.JoinTree.Net;
import dev.settle.planning.bounds.JoinTree.Table;
import dev.settle.planning.bounds.JoinTree.Unit;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.List;

/**
 * The most weight that one device can hold at each load: a knapsack problem in which a set of units
 * also pays for the nets that it cuts. A dynamic programme along a {@link JoinTree} keeps a Pareto
 * front of load, memory and weight for each state of each table.
 */
final class CutKnapsack {
  private static final int WIDEST_SCOPE = JoinTree.MOST_PINS;

  private final Units units;
  private final int kind;
  private final List<Table> tables;

  /** By table, the number of the front of its first state. */
  private final int[] firstFront;

  CutKnapsack(Units units, Hypergraph hypergraph, int kind, double negligible, WorkLimit limit) {
    this.units = units;
    this.kind = kind;
    List<Net> nets = JoinTree.nets(hypergraph, kind, negligible);
    tables = JoinTree.of(units.count, unit -> true, nets, WIDEST_SCOPE, limit);
    firstFront = new int[tables.size()];
    for (int table = 1; table < firstFront.length; table++) {
      firstFront[table] = firstFront[table - 1] + (1 << tables.get(table - 1).scope().length);
    }
  }

  /** Fills {@code fronts}, whose last is then the answer. Returns false if it had to stop. */
  boolean solve(double[] weights, Fronts fronts, WorkLimit workLimit) {
    for (Table table : tables) {
      int states = 1 << table.scope().length;
      for (int state = 0; state < states; state++) {
        if (table instanceof Join join) {
          for (int way = state * join.ways(); way < (state + 1) * join.ways(); way++) {
            int left = firstFront[join.left()] + join.leftState()[way];
            int right = firstFront[join.right()] + join.rightState()[way];
            if (!workLimit.spend(fronts.offerSums(left, right))) {
              return false;
            }
          }
        } else if (table instanceof Unit && state == 1) {
          int unit = table.scope()[0];
          if (units.allows(kind, unit)) {
            fronts.offerUnit(unit, units.time[kind][unit], memoryOf(unit), weights[unit]);
          }
        } else if (table instanceof Net net && state != 0 && state != states - 1) {
          fronts.offerLoad(net.cost());
        } else {
          fronts.offerLoad(0);
        }
        if (!workLimit.spend(fronts.close()) || fronts.isFull()) {
          return false;
        }
      }
    }
    return true;
  }

  private double memoryOf(int unit) {
    Device device = units.problem.device(units.problem.firstOfKind(kind));
    return units.size[unit] == 0 ? 0 : units.size[unit] / device.memory();
  }
}
