package dev.settle.properties.trials;

import dev.settle.lattice.Lattice;
import java.util.function.Supplier;

/** The assertions of the laws. The kit brings no assertion library into a user's build. */
public final class Checks {
  private Checks() {}

  /** Fails with a message unless a condition holds. */
  public static void require(boolean holds, Supplier<String> otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise.get());
    }
  }

  /** Fails unless two things, each named in words, are equal. */
  public static void requireEqual(String left, Object a, String right, Object b) {
    require(a.equals(b), () -> "%s is %s, but %s is %s.".formatted(left, a, right, b));
  }

  /** Compares by the join and not by {@code leq}, which has a law of its own. */
  public static <T> void requireBelow(Lattice<T> lattice, String left, T a, String right, T b) {
    require(
        isBelow(lattice, a, b),
        () -> "%s is %s, which does not cover %s, which is %s.".formatted(right, b, left, a));
  }

  /** Returns whether joining {@code a} into {@code b} leaves it as it is. */
  public static <T> boolean isBelow(Lattice<T> lattice, T a, T b) {
    return lattice.join(b, a).equals(b);
  }
}
