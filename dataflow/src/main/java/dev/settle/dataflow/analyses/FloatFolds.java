package dev.settle.dataflow.analyses;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;

/**
 * The meaning of {@code arith}'s ops on floats. A {@code double} has over twice the digits of the
 * narrower formats, so rounding its result again gives the right one.
 */
final class FloatFolds {
  /** The {@code predicate} of {@code arith.cmpf} that is {@code ueq}, the first unordered one. */
  private static final int FIRST_UNORDERED = 8;

  private static final int ALWAYS = 15;

  /** The bit that tells a quiet NaN from a signalling one. */
  private static final long QUIET = 1L << 51;

  private FloatFolds() {}

  static Optional<Double> fold(String kind, double a, double b) {
    Optional<Double> result =
        switch (kind) {
          case "addf" -> Optional.of(a + b);
          case "subf" -> Optional.of(a - b);
          case "mulf" -> Optional.of(a * b);
          case "divf" -> Optional.of(a / b);
          case "remf" -> Optional.of(a % b);
          case "minimumf" -> Optional.of(Math.min(a, b));
          case "maximumf" -> Optional.of(Math.max(a, b));
          case "minnumf" -> Optional.of(Math.min(number(a, b), number(b, a)));
          case "maxnumf" -> Optional.of(Math.max(number(a, b), number(b, a)));
          default -> Optional.empty();
        };
    return result.map(value -> value.isNaN() ? nan(a, b) : value);
  }

  private static double number(double preferred, double other) {
    return Double.isNaN(preferred) ? other : preferred;
  }

  /** Which NaN an operation gives depends on the processor, so this picks LLVM's. */
  private static double nan(double a, double b) {
    double given = Double.isNaN(a) ? a : b;
    return Double.isNaN(given)
        ? Double.longBitsToDouble(Double.doubleToRawLongBits(given) | QUIET)
        : Double.NaN;
  }

  /** The predicates are false, six ordered ones, ord, the same six unordered, uno and true. */
  static Optional<Boolean> compare(long predicate, double a, double b) {
    if (predicate < 0 || predicate > ALWAYS) {
      return Optional.empty();
    }
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Optional.of(predicate >= FIRST_UNORDERED);
    }
    return Optional.of(
        switch ((int) predicate) {
          case 1, 8 -> a == b;
          case 2, 9 -> a > b;
          case 3, 10 -> a >= b;
          case 4, 11 -> a < b;
          case 5, 12 -> a <= b;
          case 6, 13 -> a != b;
          case 7, ALWAYS -> true;
          default -> false;
        });
  }

  /** Rounds toward zero. The result is undefined if the type cannot hold it. */
  static Optional<Attribute> toInteger(double number, Type type, boolean signed) {
    if (!Double.isFinite(number)) {
      return Optional.empty();
    }
    BigInteger whole = new BigDecimal(number).toBigInteger();
    return Width.of(type)
        .filter(width -> whole.equals(signed ? width.signed(whole) : width.unsigned(whole)))
        .flatMap(width -> Scalars.ofInteger(whole, type));
  }
}
