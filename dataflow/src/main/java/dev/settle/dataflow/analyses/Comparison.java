package dev.settle.dataflow.analyses;

import dev.settle.graph.Op;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** A comparison of two integers, as the orders of its operands that make it true. */
record Comparison(boolean ifLess, boolean ifEqual, boolean ifGreater, boolean isUnsigned) {
  private static final Comparison EQUAL = new Comparison(false, true, false, false);
  private static final Comparison LESS = new Comparison(true, false, false, false);
  private static final Comparison BELOW = new Comparison(true, false, false, true);

  /** In the order of the {@code predicate} attribute of {@code arith.cmpi}. */
  private static final List<Comparison> PREDICATES =
      List.of(
          EQUAL,
          EQUAL.negated(),
          LESS,
          LESS.swapped().negated(),
          LESS.swapped(),
          LESS.negated(),
          BELOW,
          BELOW.swapped().negated(),
          BELOW.swapped(),
          BELOW.negated());

  /** Returns the comparison that {@code op} makes of its first two operands, if it makes one. */
  static Optional<Comparison> of(Op op) {
    if (op.operandCount() < 2) {
      return Optional.empty();
    }
    long predicate =
        switch (op.name()) {
          case "arith.cmpi" -> op.attributes().integer("predicate").orElse(-1);
          case "tf.Equal" -> 0;
          case "tf.NotEqual" -> 1;
          case "tf.Less" -> 2;
          case "tf.LessEqual" -> 3;
          case "tf.Greater" -> 4;
          case "tf.GreaterEqual" -> 5;
          default -> -1;
        };
    boolean known = predicate >= 0 && predicate < PREDICATES.size();
    return known ? Optional.of(PREDICATES.get((int) predicate)) : Optional.empty();
  }

  /** Returns whether this asks only if the operands are equal, or only if they differ. */
  boolean isEquality() {
    return ifLess == ifGreater;
  }

  Comparison negated() {
    return new Comparison(!ifLess, !ifEqual, !ifGreater, isUnsigned);
  }

  /** Returns the comparison that gives the same answer when its operands change places. */
  Comparison swapped() {
    return new Comparison(ifGreater, ifEqual, ifLess, isUnsigned);
  }

  boolean holds(BigInteger a, BigInteger b, Width width) {
    return holds(isUnsigned ? width.unsigned(a).compareTo(width.unsigned(b)) : a.compareTo(b));
  }

  /**
   * Returns a bound on the numbers of {@code left} for which this holds with some of {@code right}.
   */
  Interval restrict(Interval left, Interval right) {
    Interval kept = Interval.EMPTY;
    for (Interval a : RangeFolds.bySign(left)) {
      for (Interval b : RangeFolds.bySign(right)) {
        kept = kept.hull(restrictPiece(a, b));
      }
    }
    return kept;
  }

  private Interval restrictPiece(Interval a, Interval b) {
    if (isUnsigned && (a.min() < 0) != (b.min() < 0)) {
      // Read as unsigned, the negative numbers are the greater ones.
      return holds(Long.compare(b.min(), a.min())) ? a : Interval.EMPTY;
    }
    Interval less = ifLess ? a.intersection(Interval.below(b.max())) : Interval.EMPTY;
    Interval equal = ifEqual ? a.intersection(b) : Interval.EMPTY;
    Interval greater = ifGreater ? a.intersection(Interval.above(b.min())) : Interval.EMPTY;
    return less.hull(equal).hull(greater);
  }

  /** Returns the answer for operands whose {@code compareTo} gives {@code order}. */
  boolean holds(int order) {
    if (order == 0) {
      return ifEqual;
    }
    return order < 0 ? ifLess : ifGreater;
  }
}
