package dev.settle.graph.fold;

import dev.settle.graph.FloatFormat;

/**
 * The operations on two floats that dialects share, as IEEE 754 has them. A {@code double} has over
 * twice the digits of the narrower formats, so rounding its result again gives the right one.
 */
public enum FloatOp {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  /** It has the dividend's sign, as C's {@code fmod} does. */
  REMAINDER,
  /** A NaN if either operand is one. */
  MINIMUM,
  /** A NaN if either operand is one. */
  MAXIMUM,
  /** The other operand if one is a NaN. */
  MINIMUM_NUMBER,
  /** The other operand if one is a NaN. */
  MAXIMUM_NUMBER;

  /** Returns the result, which is yet to be rounded to its type. */
  public double apply(double a, double b) {
    double result =
        switch (this) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          case DIVIDE -> a / b;
          case REMAINDER -> a % b;
          case MINIMUM -> Math.min(a, b);
          case MAXIMUM -> Math.max(a, b);
          case MINIMUM_NUMBER -> Math.min(number(a, b), number(b, a));
          case MAXIMUM_NUMBER -> Math.max(number(a, b), number(b, a));
        };
    return Double.isNaN(result) ? nan(a, b) : result;
  }

  private static double number(double preferred, double other) {
    return Double.isNaN(preferred) ? other : preferred;
  }

  /** Which NaN an operation gives depends on the processor, so this picks LLVM's. */
  private static double nan(double a, double b) {
    double given = Double.isNaN(a) ? a : b;
    return Double.isNaN(given) ? FloatFormat.quiet(given) : Double.NaN;
  }
}
