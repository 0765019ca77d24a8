package dev.settle.lattice;

import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#intervals}: the {@code long}s from {@code min} to {@code max}, both
 * included. Any bounds in the wrong order give {@link #EMPTY}.
 */
public record Interval(long min, long max) {
  /** No number. Its bounds are the greatest and the least {@code long}, in that order. */
  public static final Interval EMPTY = new Interval(Long.MAX_VALUE, Long.MIN_VALUE);

  /** Every number. */
  public static final Interval ALL = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);

  /** Makes all empty intervals equal. */
  public Interval {
    if (min > max) {
      min = Long.MAX_VALUE;
      max = Long.MIN_VALUE;
    }
  }

  /** Returns the interval that holds just {@code number}. */
  public static Interval of(long number) {
    return new Interval(number, number);
  }

  /** Returns the numbers that are less than {@code limit}. */
  public static Interval below(long limit) {
    return limit == Long.MIN_VALUE ? EMPTY : new Interval(Long.MIN_VALUE, limit - 1);
  }

  /** Returns the numbers that are greater than {@code limit}. */
  public static Interval above(long limit) {
    return limit == Long.MAX_VALUE ? EMPTY : new Interval(limit + 1, Long.MAX_VALUE);
  }

  /** Returns whether this holds no number. */
  public boolean isEmpty() {
    return min > max;
  }

  /** Returns whether this holds exactly one number. */
  public boolean isSingle() {
    return min == max;
  }

  /** Returns whether this holds {@code number}. */
  public boolean contains(long number) {
    return min <= number && number <= max;
  }

  /** Returns whether this holds every number of {@code other}. */
  public boolean contains(Interval other) {
    return min <= other.min && other.max <= max;
  }

  /** Returns the least interval that holds both. */
  public Interval hull(Interval other) {
    return contains(other)
        ? this
        : new Interval(Math.min(min, other.min), Math.max(max, other.max));
  }

  /** Returns the numbers that both hold. */
  public Interval intersection(Interval other) {
    long low = Math.max(min, other.min);
    long high = Math.min(max, other.max);
    return low == min && high == max ? this : new Interval(low, high);
  }

  // A record's own equals is slow until it is compiled, and a solve calls it from the start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Interval that && min == that.min && max == that.max;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(min) + Long.hashCode(max);
  }

  /** Returns {@code [min, max]}, {@code -} for no number or {@code *} for every number. */
  @Override
  public String toString() {
    if (isEmpty()) {
      return "-";
    }
    return equals(ALL) ? "*" : "[" + min + ", " + max + "]";
  }
}
