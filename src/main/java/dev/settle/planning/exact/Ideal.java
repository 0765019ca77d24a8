package dev.settle.planning.exact;

import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A set of units that holds all predecessors of its members, with the sums from which the load of a
 * stage follows. A stage is the difference of two nested ideals.
 */
final class Ideal {
  final long[] members;
  final double[] work;
  final int[] unsupported;
  final double size;
  final int count;

  /** Each net with pins both inside and outside, in rising order: the net, then its pins inside. */
  private final int[] boundary;

  /** Makes the empty ideal. */
  Ideal(Units units) {
    members = new long[(units.count + Long.SIZE - 1) / Long.SIZE];
    work = new double[units.time.length];
    unsupported = new int[work.length];
    size = 0;
    count = 0;
    boundary = new int[0];
  }

  /** Makes the ideal that has more units than {@code smaller}. */
  Ideal(Ideal smaller, Units units, Hypergraph hypergraph, int... added) {
    members = smaller.members.clone();
    work = smaller.work.clone();
    unsupported = smaller.unsupported.clone();
    count = smaller.count + added.length;
    double bytes = smaller.size;
    IntArrayList touched = new IntArrayList();
    for (int unit : added) {
      members[unit / Long.SIZE] |= 1L << unit;
      bytes += units.size[unit];
      touched.addAll(hypergraph.ofUnit[unit]);
      for (int kind = 0; kind < work.length; kind++) {
        work[kind] += units.time[kind][unit];
        unsupported[kind] += units.supported[kind][unit] ? 0 : 1;
      }
    }
    size = bytes;
    boundary = advance(smaller.boundary, touched.sortThis().toArray(), hypergraph);
  }

  private static int[] advance(int[] old, int[] newPins, Hypergraph hypergraph) {
    IntArrayList boundary = new IntArrayList(old.length + 2 * newPins.length);
    int i = 0;
    int j = 0;
    while (i < old.length || j < newPins.length) {
      int net = Math.min(at(old, i), at(newPins, j));
      int inside = 0;
      if (at(old, i) == net) {
        inside = old[i + 1];
        i += 2;
      }
      for (; at(newPins, j) == net; j++) {
        inside++;
      }
      if (inside < hypergraph.pins[net].length) {
        boundary.add(net);
        boundary.add(inside);
      }
    }
    return boundary.toArray();
  }

  private static int at(int[] sorted, int index) {
    return index < sorted.length ? sorted[index] : Integer.MAX_VALUE;
  }

  /** Returns about how many words of memory this takes. */
  int footprint() {
    return 16 + members.length + 2 * work.length + boundary.length / 2;
  }

  boolean has(int unit) {
    return (members[unit / Long.SIZE] & 1L << unit) != 0;
  }

  boolean contains(Ideal other) {
    for (int word = 0; word < members.length; word++) {
      if ((other.members[word] & ~members[word]) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns the load, on a kind of device, of the stage from {@code inner} to this ideal. The stage
   * pays for the nets on either boundary, except those that pass it by.
   */
  double loadAfter(Ideal inner, int kind, Hypergraph hypergraph) {
    double load = work[kind] - inner.work[kind];
    double[] cost = hypergraph.cost[kind];
    int i = 0;
    int j = 0;
    while (i < boundary.length || j < inner.boundary.length) {
      int outerNet = at(boundary, i);
      int innerNet = at(inner.boundary, j);
      if (outerNet != innerNet || boundary[i + 1] != inner.boundary[j + 1]) {
        load += cost[Math.min(outerNet, innerNet)];
      }
      i += outerNet <= innerNet ? 2 : 0;
      j += innerNet <= outerNet ? 2 : 0;
    }
    return load;
  }
}
