package dev.settle.properties;

import dev.settle.lattice.Lattice;
import java.util.Collection;
import java.util.function.Supplier;

/** The assertions of the laws. The kit brings no assertion library into a user's build. */
final class Checks {
  private Checks() {}

  static void require(boolean holds, Supplier<String> otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise.get());
    }
  }

  static void requireEqual(String left, Object a, String right, Object b) {
    require(a.equals(b), () -> "%s is %s, but %s is %s.".formatted(left, a, right, b));
  }

  /** Compares by the join and not by {@code leq}, which has a law of its own. */
  static <T> void requireBelow(Lattice<T> lattice, String left, T a, String right, T b) {
    require(
        isBelow(lattice, a, b),
        () -> "%s is %s, which does not cover %s, which is %s.".formatted(right, b, left, a));
  }

  static <T> boolean isBelow(Lattice<T> lattice, T a, T b) {
    return lattice.join(b, a).equals(b);
  }

  /** Returns whether the lattice's widening is more than its join on any two of the facts. */
  static <T> boolean widens(Lattice<T> lattice, Collection<T> facts) {
    for (T old : facts) {
      for (T next : facts) {
        if (!lattice.widen(old, next).equals(lattice.join(old, next))) {
          return true;
        }
      }
    }
    return false;
  }
}
