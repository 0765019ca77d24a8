package dev.settle.sharding.support;

/** Arithmetic on sizes and counts, which are never negative, that stops at the largest long. */
public final class Saturating {
  private Saturating() {}

  /** Returns {@code a + b}. */
  public static long add(long a, long b) {
    return a > Long.MAX_VALUE - b ? Long.MAX_VALUE : a + b;
  }

  /** Returns {@code a * b}. */
  public static long multiply(long a, long b) {
    return b != 0 && a > Long.MAX_VALUE / b ? Long.MAX_VALUE : a * b;
  }
}
