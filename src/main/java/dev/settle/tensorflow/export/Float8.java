package dev.settle.tensorflow.export;

import dev.settle.graph.Type;
import java.util.Map;
import java.util.Optional;

/**
 * An 8-bit float format. Most are not IEEE formats, so they are no {@code FloatFormat}.
 *
 * @param greatest the code of the greatest finite number. The next code stands for an overflow.
 */
record Float8(int fractionBits, int bias, int greatest) {
  private static final int SIGN = 0x80;
  private static final Map<String, Float8> FORMATS =
      Map.of(
          "f8E5M2", new Float8(2, 15, 0x7B),
          "f8E4M3FN", new Float8(3, 7, 0x7E),
          "f8E4M3FNUZ", new Float8(3, 8, 0x7F),
          "f8E4M3B11FNUZ", new Float8(3, 11, 0x7F),
          "f8E5M2FNUZ", new Float8(2, 16, 0x7F));

  static Optional<Float8> of(Type type) {
    return Optional.ofNullable(FORMATS.get(type.toString()));
  }

  /** Returns the code of the nearest number, and of two equally near the even one. */
  int nearest(double number) {
    double magnitude = Math.abs(number);
    int code = 0;
    for (; code <= greatest; code++) {
      double midpoint = (value(code) + value(code + 1)) / 2;
      if (magnitude < midpoint || (magnitude == midpoint && code % 2 == 0)) {
        break;
      }
    }
    // Where every code below the sign bit is finite, that of a negative zero stands for NaN.
    boolean keepsSign = code != 0 || greatest < SIGN - 1;
    return Math.copySign(1, number) < 0 && keepsSign ? code | SIGN : code;
  }

  private double value(int code) {
    int exponent = code >> fractionBits;
    int fraction = code & ((1 << fractionBits) - 1);
    int significand = exponent == 0 ? fraction : fraction | (1 << fractionBits);
    return Math.scalb((double) significand, Math.max(exponent, 1) - bias - fractionBits);
  }
}
