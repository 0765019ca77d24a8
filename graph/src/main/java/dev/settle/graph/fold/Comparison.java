package dev.settle.graph.fold;

import dev.settle.graph.Op;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** A comparison of two integers, as the orders of its operands that make it true. */
public record Comparison(boolean ifLess, boolean ifEqual, boolean ifGreater, boolean isUnsigned) {
  public static final Comparison EQUAL = new Comparison(false, true, false, false);
  public static final Comparison NOT_EQUAL = EQUAL.negated();
  public static final Comparison LESS = new Comparison(true, false, false, false);
  public static final Comparison GREATER = LESS.swapped();
  public static final Comparison LESS_OR_EQUAL = GREATER.negated();
  public static final Comparison GREATER_OR_EQUAL = LESS.negated();

  private static final List<Comparison> PREDICATES =
      List.of(
          EQUAL,
          NOT_EQUAL,
          LESS,
          LESS_OR_EQUAL,
          GREATER,
          GREATER_OR_EQUAL,
          LESS.unsigned(),
          LESS_OR_EQUAL.unsigned(),
          GREATER.unsigned(),
          GREATER_OR_EQUAL.unsigned());

  /** Returns the comparison that {@code op} makes of its first two operands, if it makes one. */
  public static Optional<Comparison> of(Op op) {
    return Folds.of(op).flatMap(fold -> fold.comparison(op));
  }

  /**
   * Returns the comparison at an index of the order that MLIR's dialects share: {@code eq}, {@code
   * ne}, {@code slt}, {@code sle}, {@code sgt}, {@code sge}, and the same four unsigned.
   */
  public static Optional<Comparison> ofPredicate(long index) {
    boolean known = index >= 0 && index < PREDICATES.size();
    return known ? Optional.of(PREDICATES.get((int) index)) : Optional.empty();
  }

  /** Returns the same comparison of operands that are read as unsigned. */
  public Comparison unsigned() {
    return new Comparison(ifLess, ifEqual, ifGreater, true);
  }

  /** Returns whether this asks only if the operands are equal, or only if they differ. */
  public boolean isEquality() {
    return ifLess == ifGreater;
  }

  /** Returns the comparison that holds where this one fails. */
  public Comparison negated() {
    return new Comparison(!ifLess, !ifEqual, !ifGreater, isUnsigned);
  }

  /** Returns the comparison that gives the same answer when its operands change places. */
  public Comparison swapped() {
    return new Comparison(ifGreater, ifEqual, ifLess, isUnsigned);
  }

  boolean holds(BigInteger a, BigInteger b, Width width) {
    return holds(isUnsigned ? width.unsigned(a).compareTo(width.unsigned(b)) : a.compareTo(b));
  }

  /**
   * Returns a bound on the numbers of {@code left} for which this holds with some of {@code right}.
   */
  public Interval restrict(Interval left, Interval right) {
    Interval kept = Interval.EMPTY;
    for (Interval a : IntegerRanges.bySign(left)) {
      for (Interval b : IntegerRanges.bySign(right)) {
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
  public boolean holds(int order) {
    if (order == 0) {
      return ifEqual;
    }
    return order < 0 ? ifLess : ifGreater;
  }
}
