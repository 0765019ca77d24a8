package dev.settle.graph.fold;

import dev.settle.lattice.Interval;
import java.math.BigInteger;

/** The operations on one integer that dialects share. */
public enum UnaryIntegerOp {
  NEGATE,
  NOT,
  /** That of the least number wraps around to itself. */
  ABSOLUTE,
  /** The width, for zero. */
  LEADING_ZEROS,
  /** The width, for zero. */
  TRAILING_ZEROS,
  /** The number of bits that are set. */
  POPULATION;

  /** Returns the result for a signed operand. It is yet to be wrapped around to its type. */
  public BigInteger apply(BigInteger a, Width width) {
    return switch (this) {
      case NEGATE -> a.negate();
      case NOT -> a.not();
      case ABSOLUTE -> a.abs();
      case LEADING_ZEROS -> BigInteger.valueOf(width.bits() - width.unsigned(a).bitLength());
      case TRAILING_ZEROS ->
          BigInteger.valueOf(a.signum() == 0 ? width.bits() : a.getLowestSetBit());
      case POPULATION -> BigInteger.valueOf(width.unsigned(a).bitCount());
    };
  }

  /** Bounds the result for numbers of one sign. */
  Interval onPiece(Interval piece, Width width) {
    BigInteger first = apply(BigInteger.valueOf(piece.min()), width);
    BigInteger last = apply(BigInteger.valueOf(piece.max()), width);
    boolean isMonotone = this != TRAILING_ZEROS && this != POPULATION;
    return isMonotone || piece.isSingle()
        ? width.wrap(first.min(last), first.max(last))
        : width.wrap(BigInteger.ZERO, BigInteger.valueOf(width.bits()));
  }
}
