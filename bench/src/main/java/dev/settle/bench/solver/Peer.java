package dev.settle.bench.solver;

import java.util.function.IntToLongFunction;

/** The constructor builds the peer's graph; {@link #solve} starts from empty facts. */
abstract class Peer {
  long visits;

  /** Returns the device set of each value, by value number. */
  abstract IntToLongFunction solve(boolean forward) throws Exception;

  /** A mutable fact, for the solvers that update facts in place. */
  static final class Bits {
    long bits;

    @Override
    public boolean equals(Object o) {
      return o instanceof Bits b && b.bits == bits;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(bits);
    }
  }
}
