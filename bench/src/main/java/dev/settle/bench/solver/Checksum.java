package dev.settle.bench.solver;

import java.util.Locale;
import java.util.function.IntToLongFunction;

/** Sums up the device sets of all values, in a way that does not depend on their order. */
final class Checksum {
  private Checksum() {}

  /** Returns the count of non-empty sets, the sum of their sizes and a hash. GPU N is bit N. */
  static String of(IntToLongFunction facts, int size) {
    long nonEmpty = 0;
    long total = 0;
    long hash = 0;
    for (int value = 0; value < size; value++) {
      long bits = facts.applyAsLong(value);
      nonEmpty += bits == 0 ? 0 : 1;
      total += Long.bitCount(bits);
      long mixed = (bits ^ (bits >>> 32)) * 0x9E3779B97F4A7C15L;
      hash += mixed ^ (mixed >>> 29);
    }
    return String.format(Locale.ROOT, "%d:%d:%08x", nonEmpty, total, (int) hash);
  }
}
