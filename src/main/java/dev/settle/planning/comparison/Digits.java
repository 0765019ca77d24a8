package dev.settle.planning.comparison;

import java.math.BigDecimal;
import java.math.MathContext;

/** Rounds the figures of tables and charts. */
final class Digits {
  private static final MathContext FIGURE = new MathContext(5);
  private static final MathContext ROUGH = new MathContext(2);

  /** A number with more zeros than this before or after its digits gets an exponent. */
  private static final int MOST_ZEROS = 5;

  private Digits() {}

  static String of(double value) {
    return rounded(value, FIGURE);
  }

  static String rough(double value) {
    return rounded(value, ROUGH);
  }

  /** Figures that read the same are a tie, as a reader could not see why one is marked best. */
  static boolean areSame(double one, double other) {
    return of(one).equals(of(other));
  }

  private static String rounded(double value, MathContext digits) {
    if (!Double.isFinite(value)) {
      return "infinite";
    }
    BigDecimal number = BigDecimal.valueOf(value).round(digits).stripTrailingZeros();
    int exponent = number.precision() - number.scale() - 1;
    return Math.abs(exponent) > MOST_ZEROS
        ? number.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent
        : number.toPlainString();
  }
}
