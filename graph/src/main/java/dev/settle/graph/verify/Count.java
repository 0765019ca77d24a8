package dev.settle.graph.verify;

import dev.settle.graph.Op;

/** How many operands, results, regions or successors an op has: {@code least}, or maybe more. */
public record Count(int least, boolean exact) {
  /** None. */
  public static final Count NONE = exactly(0);

  /** One. */
  public static final Count ONE = exactly(1);

  /** Two. */
  public static final Count TWO = exactly(2);

  /** Any number, or none. */
  public static final Count ANY = atLeast(0);

  /** Returns the count of just {@code number}. */
  public static Count exactly(int number) {
    return new Count(number, true);
  }

  /** Returns the count of {@code number} or more. */
  public static Count atLeast(int number) {
    return new Count(number, false);
  }

  void check(Op op, int actual, String noun) {
    if (actual < least || (exact && actual > least)) {
      String bound = exact ? "" : "at least ";
      String wanted = least + " " + noun + (least == 1 ? "" : "s");
      throw new Violation(op, "needs " + bound + wanted + ", but has " + actual);
    }
  }
}
