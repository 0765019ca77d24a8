package dev.settle.sharding.propagation;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import java.math.BigInteger;

/** Cuts a list of axes where it stops dividing a size. */
final class Divisors {
  private Divisors() {}

  /** Returns the longest prefix whose number of shards divides a size. It may end in a sub-axis. */
  static Axes longestPrefix(Axes axes, long size) {
    long left = size;
    for (int i = 0; i < axes.size(); i++) {
      Axis axis = axes.get(i);
      if (left % axis.size() != 0) {
        int parts = BigInteger.valueOf(left).gcd(BigInteger.valueOf(axis.size())).intValue();
        return parts == 1 ? axes.take(i) : axes.take(i).concat(Axes.of(axis.major(parts)));
      }
      left /= axis.size();
    }
    return axes;
  }

  /** Returns what is left of a list after one of its prefixes. */
  static Axes after(Axes axes, Axes prefix) {
    if (prefix.isEmpty()) {
      return axes;
    }
    int last = prefix.size() - 1;
    Axes rest = Axes.of(axes.list().subList(last + 1, axes.size()));
    Axis cut = axes.get(last);
    int parts = prefix.get(last).size();
    return parts == cut.size() ? rest : Axes.of(cut.minor(parts)).concat(rest);
  }
}
