package dev.settle.lattice.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import java.util.function.LongBinaryOperator;

/**
 * Arithmetic on sizes and other integers that may be {@link PartialShape#UNKNOWN}. A result is
 * unknown if an operand is, if it overflows, or if it divides by zero.
 */
public final class Sizes {
  private Sizes() {}

  /** Returns {@code a + b}. */
  public static long add(long a, long b) {
    return apply(Math::addExact, a, b);
  }

  /** Returns {@code a - b}. */
  public static long subtract(long a, long b) {
    return apply(Math::subtractExact, a, b);
  }

  /** Returns {@code a * b}. */
  public static long multiply(long a, long b) {
    return apply(Math::multiplyExact, a, b);
  }

  /** Returns {@code a / b}, rounded down. */
  public static long divide(long a, long b) {
    return apply(Math::floorDiv, a, b);
  }

  /** Returns {@code a / b}, rounded up. */
  public static long divideUp(long a, long b) {
    return apply((x, y) -> -Math.floorDiv(-x, y), a, b);
  }

  /** Returns the product of all the factors. */
  public static long product(long... factors) {
    long product = 1;
    for (long factor : factors) {
      product = multiply(product, factor);
    }
    return product;
  }

  /** Applies an operator, which may throw {@link ArithmeticException} to say that it fails. */
  public static long apply(LongBinaryOperator operator, long a, long b) {
    if (a == UNKNOWN || b == UNKNOWN) {
      return UNKNOWN;
    }
    try {
      return operator.applyAsLong(a, b);
    } catch (ArithmeticException undefined) {
      return UNKNOWN;
    }
  }

  /** Returns what two lists of one length agree on. */
  static long[] join(long[] a, long[] b) {
    long[] joined = new long[a.length];
    for (int i = 0; i < a.length; i++) {
      joined[i] = a[i] == b[i] ? a[i] : UNKNOWN;
    }
    return joined;
  }

  /** Returns whether two lists differ in length, or in an entry that both know. */
  static boolean conflict(long[] a, long[] b) {
    if (a.length != b.length) {
      return true;
    }
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i] && a[i] != UNKNOWN && b[i] != UNKNOWN) {
        return true;
      }
    }
    return false;
  }

  /** Returns what either of two lists that do not conflict knows. */
  static long[] meet(long[] a, long[] b) {
    long[] met = new long[a.length];
    for (int i = 0; i < a.length; i++) {
      met[i] = a[i] == UNKNOWN ? b[i] : a[i];
    }
    return met;
  }
}
