package dev.settle.planning;

import java.math.BigDecimal;
import java.math.MathContext;

/** Writes numbers for people, alike in every locale. */
public final class Numbers {
  private static final MathContext DIGITS = new MathContext(9);

  private Numbers() {}

  /** Returns a number in full if it is whole, and otherwise to nine significant digits. */
  public static String plain(double value) {
    if (!Double.isFinite(value)) {
      return String.valueOf(value);
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal rounded = value == Math.rint(value) ? exact : exact.round(DIGITS);
    return rounded.stripTrailingZeros().toPlainString();
  }
}
