package dev.settle.lattice.shape;

import dev.settle.lattice.MeetLattice;
import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a tensor, of which the rank or any size may be unknown. Instances are immutable.
 *
 * <pre>
 *        *            UNRANKED, the top
 *      ?x?    ? ...
 *   8x?   ?x3
 *      8x3
 *      none           NONE, the bottom
 * </pre>
 *
 * <p>A negative axis counts from the end, so that -1 is the last.
 */
public final class PartialShape {
  /** A size or another integer that is not known. {@link Sizes} computes with it. */
  public static final long UNKNOWN = Long.MIN_VALUE;

  /** The most dimensions that are kept track of, which is as many as TensorFlow allows. */
  public static final int MAX_RANK = 254;

  /** Any shape. */
  public static final PartialShape UNRANKED = new PartialShape(new long[0]);

  /** No shape: that of a tensor that is never computed, or of which two facts contradict. */
  public static final PartialShape NONE = new PartialShape(new long[0]);

  /** The shape of a single element. */
  public static final PartialShape SCALAR = new PartialShape(new long[0]);

  /** The lattice of shapes. */
  public static final MeetLattice<PartialShape> LATTICE =
      new BoundsLattice<>(NONE, UNRANKED, PartialShape::join, PartialShape::meet);

  /** Empty only in the three constants, which are told apart by identity. */
  private final long[] sizes;

  private PartialShape(long[] sizes) {
    this.sizes = sizes;
  }

  /** Returns the shape with these sizes. Any negative one stands for an unknown size. */
  public static PartialShape of(long... sizes) {
    if (sizes.length == 0) {
      return SCALAR;
    }
    long[] own = new long[sizes.length];
    for (int axis = 0; axis < own.length; axis++) {
      own[axis] = sizes[axis] < 0 ? UNKNOWN : sizes[axis];
    }
    return new PartialShape(own);
  }

  /** Returns the shape of which only the rank is known, unless that is negative or too large. */
  public static PartialShape ofRank(long rank) {
    if (rank < 0 || rank > MAX_RANK) {
      return UNRANKED;
    }
    long[] sizes = new long[(int) rank];
    Arrays.fill(sizes, UNKNOWN);
    return of(sizes);
  }

  /** Returns whether this is {@link #NONE}. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isNone() {
    return this == NONE;
  }

  /** Returns whether the number of dimensions is known. */
  @SuppressWarnings("ReferenceEquality")
  public boolean hasRank() {
    return sizes.length > 0 || this == SCALAR;
  }

  /** Returns the number of dimensions, or -1 if it is not known. */
  public int rank() {
    return hasRank() ? sizes.length : -1;
  }

  /** Returns whether the rank and every size are known. */
  public boolean isFull() {
    for (long size : sizes) {
      if (size == UNKNOWN) {
        return false;
      }
    }
    return hasRank();
  }

  /**
   * Returns one size, which is {@link #UNKNOWN} if the rank is.
   *
   * @throws ShapeMismatch if there is no such axis
   */
  public long size(long axis) {
    return hasRank() ? sizes[axis(axis)] : UNKNOWN;
  }

  /** Returns a copy of the sizes, of which there are none if the rank is unknown. */
  public long[] sizes() {
    return sizes.clone();
  }

  /** Returns the number of elements, or {@link #UNKNOWN}. */
  public long elementCount() {
    return hasRank() ? Sizes.product(sizes) : UNKNOWN;
  }

  /**
   * Returns an axis counted from the start.
   *
   * @throws ShapeMismatch if there is no such axis, or the rank is unknown
   */
  public int axis(long axis) {
    ShapeMismatch.unless(axis >= -sizes.length && axis < sizes.length);
    return (int) (axis < 0 ? axis + sizes.length : axis);
  }

  /** Returns this shape with one size replaced. If the axis is unknown, only the rank stays. */
  public PartialShape with(long axis, long size) {
    if (!hasRank()) {
      return this;
    }
    if (axis == UNKNOWN) {
      return ofRank(rank());
    }
    long[] changed = sizes();
    changed[axis(axis)] = size;
    return of(changed);
  }

  /** Returns this shape with one more dimension, which is at {@code axis} of the result. */
  public PartialShape inserting(long axis, long size) {
    if (!hasRank()) {
      return this;
    }
    PartialShape longer = ofRank(rank() + 1L);
    if (axis == UNKNOWN || !longer.hasRank()) {
      return longer;
    }
    int at = longer.axis(axis);
    return first(at).concat(of(size)).concat(from(at));
  }

  /** Returns this shape less one dimension. */
  public PartialShape without(long axis) {
    if (!hasRank()) {
      return this;
    }
    if (axis == UNKNOWN) {
      ShapeMismatch.unless(rank() > 0);
      return ofRank(rank() - 1L);
    }
    return first(axis(axis)).concat(from(axis(axis) + 1L));
  }

  /** Returns the first {@code count} dimensions. */
  public PartialShape first(long count) {
    if (!hasRank()) {
      return this;
    }
    ShapeMismatch.unless(count >= 0 && count <= sizes.length);
    return of(Arrays.copyOf(sizes, (int) count));
  }

  /** Returns the dimensions that follow the first {@code count}. */
  public PartialShape from(long count) {
    if (!hasRank()) {
      return this;
    }
    ShapeMismatch.unless(count >= 0 && count <= sizes.length);
    return of(Arrays.copyOfRange(sizes, (int) count, sizes.length));
  }

  /** Returns these dimensions followed by those of {@code other}. */
  public PartialShape concat(PartialShape other) {
    if (!hasRank() || !other.hasRank() || rank() + other.rank() > MAX_RANK) {
      return UNRANKED;
    }
    long[] both = Arrays.copyOf(sizes, sizes.length + other.sizes.length);
    System.arraycopy(other.sizes, 0, both, sizes.length, other.sizes.length);
    return of(both);
  }

  /** Returns what is known of a tensor that has either this shape or the other. */
  public PartialShape join(PartialShape other) {
    if (other.isNone() || equals(other)) {
      return this;
    }
    if (isNone()) {
      return other;
    }
    return hasRank() && rank() == other.rank() ? of(Sizes.join(sizes, other.sizes)) : UNRANKED;
  }

  /** Returns what is known of a tensor that has both this shape and the other. */
  public PartialShape meet(PartialShape other) {
    if (isNone() || other.equals(UNRANKED) || equals(other)) {
      return this;
    }
    if (other.isNone() || !hasRank()) {
      return other;
    }
    if (Sizes.conflict(sizes, other.sizes)) {
      return NONE;
    }
    return isFull() ? this : of(Sizes.meet(sizes, other.sizes));
  }

  /** Returns the larger known size on each axis, or {@link #NONE} if the ranks differ. */
  public PartialShape largest(PartialShape other) {
    if (!hasRank() || !other.hasRank() || rank() != other.rank()) {
      return meet(other);
    }
    long[] larger = sizes();
    Arrays.setAll(larger, axis -> Math.max(sizes[axis], other.sizes[axis]));
    return of(larger);
  }

  /**
   * Is {@link #meet} for two shapes that an op needs to be equal.
   *
   * @throws ShapeMismatch if they cannot be
   */
  public PartialShape unify(PartialShape other) {
    PartialShape met = meet(other);
    ShapeMismatch.unless(!met.isNone());
    return met;
  }

  /**
   * Returns the shape to which NumPy's rule stretches both this one and the other.
   *
   * @throws ShapeMismatch if there is none
   */
  public PartialShape broadcast(PartialShape other) {
    if (!hasRank() || !other.hasRank()) {
      return UNRANKED;
    }
    if (other.rank() == 0 || equals(other)) {
      return this;
    }
    long[] stretched = new long[Math.max(rank(), other.rank())];
    for (int back = 1; back <= stretched.length; back++) {
      long a = back <= rank() ? size(-back) : 1;
      long b = back <= other.rank() ? other.size(-back) : 1;
      ShapeMismatch.unless(a == b || a == 1 || b == 1 || a == UNKNOWN || b == UNKNOWN);
      boolean takesB = a == 1 || (a == UNKNOWN && b != 1);
      stretched[stretched.length - back] = takesB ? b : a;
    }
    return of(stretched);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof PartialShape that
            && sizes.length > 0
            && Arrays.equals(sizes, that.sizes));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(sizes);
  }

  /** Returns text such as {@code 8x?x3}, {@code scalar}, {@code *} or {@code none}. */
  @Override
  public String toString() {
    if (!hasRank()) {
      return isNone() ? "none" : "*";
    }
    StringJoiner text = new StringJoiner("x").setEmptyValue("scalar");
    for (long size : sizes) {
      text.add(size == UNKNOWN ? "?" : Long.toString(size));
    }
    return text.toString();
  }
}
