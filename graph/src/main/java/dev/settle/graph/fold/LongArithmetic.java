package dev.settle.graph.fold;

import dev.settle.lattice.Interval;
import java.util.Optional;

/**
 * The sums, differences and products of intervals that {@code long}s can work out, which are nearly
 * all of a program's index arithmetic. The answers equal those of {@link IntegerRanges#byPieces}.
 */
final class LongArithmetic {
  private LongArithmetic() {}

  /** Bounds the result of an operation, or returns nothing if that takes wider numbers. */
  static Optional<Interval> fold(
      IntegerOp operation, Interval a, Interval b, Width width, Overflow promise) {
    boolean isSum = operation == IntegerOp.ADD || operation == IntegerOp.SUBTRACT;
    if (a.isEmpty() || b.isEmpty() || !(isSum || operation == IntegerOp.MULTIPLY)) {
      return Optional.empty();
    }
    Interval all = width.range();
    if (isSum && promise.mayWrap() && (a.equals(all) || b.equals(all))) {
      return Optional.of(all);
    }
    Interval bound =
        switch (operation) {
          case ADD -> new Interval(sum(a.min(), b.min()), sum(a.max(), b.max()));
          case SUBTRACT -> new Interval(difference(a.min(), b.max()), difference(a.max(), b.min()));
          default -> times(a, b.min()).hull(times(a, b.max()));
        };
    if (promise.noSignedWrap()) {
      return Optional.of(new Interval(clamp(bound.min(), all), clamp(bound.max(), all)));
    }
    boolean fits = bound.min() > all.min() && bound.max() < all.max();
    boolean hasNegative = a.min() < 0 || b.min() < 0 || bound.min() < 0;
    return fits && !(promise.noUnsignedWrap() && hasNegative)
        ? Optional.of(bound)
        : Optional.empty();
  }

  private static long clamp(long number, Interval limits) {
    return Math.max(limits.min(), Math.min(number, limits.max()));
  }

  private static Interval times(Interval numbers, long factor) {
    long first = product(numbers.min(), factor);
    long last = product(numbers.max(), factor);
    return new Interval(Math.min(first, last), Math.max(first, last));
  }

  // These three saturate: a result past either end of a long is that end.

  private static long sum(long a, long b) {
    boolean overflows = b < 0 ? a < Long.MIN_VALUE - b : a > Long.MAX_VALUE - b;
    return overflows ? end(b < 0) : a + b;
  }

  private static long difference(long a, long b) {
    boolean overflows = b > 0 ? a < Long.MIN_VALUE + b : a > Long.MAX_VALUE + b;
    return overflows ? end(b > 0) : a - b;
  }

  private static long product(long a, long b) {
    long high = Math.multiplyHigh(a, b);
    boolean overflows = high != (a * b) >> (Long.SIZE - 1);
    return overflows ? end(high < 0) : a * b;
  }

  private static long end(boolean isNegative) {
    return isNegative ? Long.MIN_VALUE : Long.MAX_VALUE;
  }
}
