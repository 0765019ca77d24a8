package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The least {@code transfers + weight * work} of any set of units that holds a given one, as a
 * maximum flow. Each unit drains its weighted work to the sink, and each net is a pipe as wide as
 * its cost that joins all its pins (Lawler's network).
 */
final class MinCut {
  private final Units units;
  private final Hypergraph hypergraph;

  private final MaxFlow network;

  MinCut(Units units, Hypergraph hypergraph) {
    this.units = units;
    this.hypergraph = hypergraph;
    int vertices = units.count + 2 * hypergraph.pins.length;
    IntArrayList heads = new IntArrayList();
    for (int net = 0; net < hypergraph.pins.length; net++) {
      heads.addAll(entrance(net) + 1, entrance(net));
    }
    for (int net = 0; net < hypergraph.pins.length; net++) {
      for (int pin : hypergraph.pins[net]) {
        heads.addAll(entrance(net), pin, pin, entrance(net) + 1);
      }
    }
    network = new MaxFlow(vertices, heads.toArray());
    for (int arc = 0; arc < heads.size(); arc += 2) {
      network.setCapacity(arc, POSITIVE_INFINITY);
    }
  }

  private int entrance(int net) {
    return units.count + 2 * net;
  }

  /** Sets the kind of device that holds the set, and the weight of its work. */
  void configure(int kind, double weight) {
    for (int net = 0; net < hypergraph.pins.length; net++) {
      network.setCapacity(2 * net, hypergraph.cost[kind][net]);
    }
    for (int unit = 0; unit < units.count; unit++) {
      network.setDrain(unit, units.allows(kind, unit) ? weight * units.time[kind][unit] : 1e200);
    }
  }

  double around(int unit, WorkLimit workLimit) {
    return network.from(unit, Budget.TOLERANCE, workLimit);
  }
}
