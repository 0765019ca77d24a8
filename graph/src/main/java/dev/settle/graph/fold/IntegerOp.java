package dev.settle.graph.fold;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * The operations on two integers that dialects share, with the meaning that LLVM gives them. A
 * signed quotient is rounded toward zero unless its name says otherwise.
 */
public enum IntegerOp {
  ADD,
  SUBTRACT,
  MULTIPLY,
  AND,
  OR,
  XOR,
  MIN_SIGNED,
  MAX_SIGNED,
  MIN_UNSIGNED,
  MAX_UNSIGNED,
  DIVIDE_SIGNED,
  CEIL_DIVIDE_SIGNED,
  FLOOR_DIVIDE_SIGNED,
  DIVIDE_UNSIGNED,
  CEIL_DIVIDE_UNSIGNED,
  REMAINDER_SIGNED,
  REMAINDER_UNSIGNED,
  SHIFT_LEFT,
  SHIFT_RIGHT_SIGNED,
  SHIFT_RIGHT_UNSIGNED,
  /** The carry of an unsigned sum. */
  ADD_CARRY,
  /** The high half of a signed product of twice the width. */
  MULTIPLY_HIGH_SIGNED,
  /** The high half of an unsigned product of twice the width. */
  MULTIPLY_HIGH_UNSIGNED;

  /**
   * Returns the result for two signed operands, or nothing if it is undefined. It is yet to be
   * wrapped around to its type.
   */
  public Optional<BigInteger> apply(BigInteger a, BigInteger b, Width width) {
    BigInteger ua = width.unsigned(a);
    BigInteger ub = width.unsigned(b);
    return switch (this) {
      case ADD -> Optional.of(a.add(b));
      case SUBTRACT -> Optional.of(a.subtract(b));
      case MULTIPLY -> Optional.of(a.multiply(b));
      case AND -> Optional.of(a.and(b));
      case OR -> Optional.of(a.or(b));
      case XOR -> Optional.of(a.xor(b));
      case MIN_SIGNED -> Optional.of(a.min(b));
      case MAX_SIGNED -> Optional.of(a.max(b));
      case MIN_UNSIGNED -> Optional.of(ua.min(ub));
      case MAX_UNSIGNED -> Optional.of(ua.max(ub));
      case ADD_CARRY -> Optional.of(ua.add(ub).shiftRight(width.bits()));
      case MULTIPLY_HIGH_SIGNED -> Optional.of(a.multiply(b).shiftRight(width.bits()));
      case MULTIPLY_HIGH_UNSIGNED -> Optional.of(ua.multiply(ub).shiftRight(width.bits()));
      case DIVIDE_SIGNED -> divide(a, b, RoundingMode.DOWN).filter(width::fits);
      case CEIL_DIVIDE_SIGNED -> divide(a, b, RoundingMode.CEILING).filter(width::fits);
      case FLOOR_DIVIDE_SIGNED -> divide(a, b, RoundingMode.FLOOR).filter(width::fits);
      case DIVIDE_UNSIGNED -> divide(ua, ub, RoundingMode.DOWN);
      case CEIL_DIVIDE_UNSIGNED -> divide(ua, ub, RoundingMode.CEILING);
      case REMAINDER_SIGNED -> divisor(b).map(a::remainder);
      case REMAINDER_UNSIGNED -> divisor(ub).map(ua::remainder);
      case SHIFT_LEFT -> distance(ub, width).map(a::shiftLeft);
      case SHIFT_RIGHT_SIGNED -> distance(ub, width).map(a::shiftRight);
      case SHIFT_RIGHT_UNSIGNED -> distance(ub, width).map(ua::shiftRight);
    };
  }

  /**
   * Returns the result if the right operand alone decides it. As in MLIR, whose canonical form has
   * constants on the right, a left operand never does.
   */
  Optional<BigInteger> absorbed(BigInteger b, Width width) {
    boolean isZero = b.signum() == 0;
    boolean isOne = width.unsigned(b).equals(ONE);
    boolean decides =
        switch (this) {
          case MULTIPLY, AND, MIN_UNSIGNED, MULTIPLY_HIGH_SIGNED, ADD_CARRY -> isZero;
          case MULTIPLY_HIGH_UNSIGNED -> isZero || isOne;
          case REMAINDER_SIGNED, REMAINDER_UNSIGNED -> isOne;
          case OR, MAX_UNSIGNED -> b.equals(ONE.negate());
          case MIN_SIGNED -> b.equals(width.min());
          case MAX_SIGNED -> b.equals(width.max());
          default -> false;
        };
    return decides ? apply(ZERO, b, width) : Optional.empty();
  }

  /** Returns whether the result for two equal operands is that operand. */
  boolean isIdempotent() {
    return switch (this) {
      case AND, OR, MIN_SIGNED, MAX_SIGNED, MIN_UNSIGNED, MAX_UNSIGNED -> true;
      default -> false;
    };
  }

  /** Returns the right operand for which the result is the left one, if there is one. */
  Optional<BigInteger> neutral(Width width) {
    return switch (this) {
      case ADD,
          SUBTRACT,
          OR,
          XOR,
          MAX_UNSIGNED,
          SHIFT_LEFT,
          SHIFT_RIGHT_SIGNED,
          SHIFT_RIGHT_UNSIGNED ->
          Optional.of(ZERO);
      case MULTIPLY,
          DIVIDE_SIGNED,
          CEIL_DIVIDE_SIGNED,
          FLOOR_DIVIDE_SIGNED,
          DIVIDE_UNSIGNED,
          CEIL_DIVIDE_UNSIGNED ->
          Optional.of(ONE);
      case AND, MIN_UNSIGNED -> Optional.of(ONE.negate());
      case MIN_SIGNED -> Optional.of(width.max());
      case MAX_SIGNED -> Optional.of(width.min());
      default -> Optional.empty();
    };
  }

  private static Optional<BigInteger> divide(BigInteger a, BigInteger b, RoundingMode rounding) {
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
