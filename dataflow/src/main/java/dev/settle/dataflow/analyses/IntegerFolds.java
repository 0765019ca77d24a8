package dev.settle.dataflow.analyses;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * The meaning of {@code arith}'s ops on two integers, each known by its name without the dialect.
 * Operands are signed, and a result is yet to be wrapped around to its type.
 */
final class IntegerFolds {
  private IntegerFolds() {}

  /** Returns one of an op's results, or nothing if that is undefined or the op unknown. */
  static Optional<BigInteger> fold(
      String kind, int output, BigInteger a, BigInteger b, Width width) {
    BigInteger ua = width.unsigned(a);
    BigInteger ub = width.unsigned(b);
    // The second result of an extended op is what does not fit in the first.
    int skipped = output * width.bits();
    return switch (kind) {
      case "addi" -> Optional.of(a.add(b));
      case "subi" -> Optional.of(a.subtract(b));
      case "muli" -> Optional.of(a.multiply(b));
      case "andi" -> Optional.of(a.and(b));
      case "ori" -> Optional.of(a.or(b));
      case "xori" -> Optional.of(a.xor(b));
      case "minsi" -> Optional.of(a.min(b));
      case "maxsi" -> Optional.of(a.max(b));
      case "minui" -> Optional.of(ua.min(ub));
      case "maxui" -> Optional.of(ua.max(ub));
      case "addui_extended" -> Optional.of(ua.add(ub).shiftRight(skipped));
      case "mulsi_extended" -> Optional.of(a.multiply(b).shiftRight(skipped));
      case "mului_extended" -> Optional.of(ua.multiply(ub).shiftRight(skipped));
      case "divsi" -> divide(a, b, RoundingMode.DOWN).filter(width::fits);
      case "ceildivsi" -> divide(a, b, RoundingMode.CEILING).filter(width::fits);
      case "floordivsi" -> divide(a, b, RoundingMode.FLOOR).filter(width::fits);
      case "divui" -> divide(ua, ub, RoundingMode.DOWN);
      case "ceildivui" -> divide(ua, ub, RoundingMode.CEILING);
      case "remsi" -> divisor(b).map(a::remainder);
      case "remui" -> divisor(ub).map(ua::remainder);
      case "shli" -> distance(ub, width).map(a::shiftLeft);
      case "shrsi" -> distance(ub, width).map(a::shiftRight);
      case "shrui" -> distance(ub, width).map(ua::shiftRight);
      default -> Optional.empty();
    };
  }

  /**
   * Returns the result if the right operand alone decides it. As in MLIR, whose canonical form has
   * constants on the right, a left operand never does.
   */
  static Optional<BigInteger> absorbed(String kind, int output, BigInteger b, Width width) {
    boolean isZero = b.signum() == 0;
    boolean isOne = width.unsigned(b).equals(ONE);
    boolean decides =
        switch (kind) {
          case "muli", "andi", "minui", "mulsi_extended" -> isZero;
          case "mului_extended" -> isZero || (isOne && output == 1);
          case "addui_extended" -> isZero && output == 1;
          case "remsi", "remui" -> isOne;
          case "ori", "maxui" -> b.equals(ONE.negate());
          case "minsi" -> b.equals(width.min());
          case "maxsi" -> b.equals(width.max());
          default -> false;
        };
    return decides ? fold(kind, output, ZERO, b, width) : Optional.empty();
  }

  static Optional<BigInteger> divide(BigInteger a, BigInteger b, RoundingMode rounding) {
    return divisor(b)
        .map(nonzero -> new BigDecimal(a).divide(new BigDecimal(nonzero), rounding).toBigInteger());
  }

  private static Optional<BigInteger> divisor(BigInteger number) {
    return number.signum() == 0 ? Optional.empty() : Optional.of(number);
  }

  private static Optional<Integer> distance(BigInteger bits, Width width) {
    boolean defined = bits.compareTo(BigInteger.valueOf(width.bits())) < 0;
    return defined ? Optional.of(bits.intValue()) : Optional.empty();
  }
}
