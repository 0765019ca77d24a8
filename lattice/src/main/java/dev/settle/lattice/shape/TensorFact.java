package dev.settle.lattice.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.lattice.MeetLattice;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What shape inference knows of a tensor. Instances are immutable.
 *
 * <p>Programs compute shapes from shapes, so a small tensor of integers also has its {@link
 * #values}. A handle to a variable or a list has the {@link #content} that it holds, and a list has
 * a {@link #length}.
 */
public final class TensorFact {
  /** The most elements of a tensor whose values are kept. */
  public static final int MAX_VALUES = 64;

  /** Lists may hold lists. A limit on that keeps the lattice's height finite. */
  private static final int MAX_NESTING = 3;

  private static final long[] NO_VALUES = {};

  /** The bottom: no run computes the tensor. */
  public static final TensorFact NONE = new TensorFact(PartialShape.NONE, NO_VALUES, null, UNKNOWN);

  /** The top: nothing is known. */
  public static final TensorFact ANY =
      new TensorFact(PartialShape.UNRANKED, NO_VALUES, null, UNKNOWN);

  /** The lattice of these facts. */
  public static final MeetLattice<TensorFact> LATTICE =
      new BoundsLattice<>(NONE, ANY, TensorFact::join, TensorFact::meet);

  private final PartialShape shape;

  /** One for each element, or empty if none is known. */
  private final long[] values;

  /** Null in place of {@link #ANY}. */
  private final @Nullable TensorFact content;

  private final long length;

  private TensorFact(PartialShape shape, long[] values, @Nullable TensorFact content, long length) {
    this.shape = shape;
    this.values = values;
    this.content = content;
    this.length = length;
  }

  private static TensorFact make(
      PartialShape shape, long[] values, @Nullable TensorFact content, long length) {
    if (shape.isNone()) {
      return NONE;
    }
    return new TensorFact(
        shape,
        knowsAny(values) ? values : NO_VALUES,
        ANY.equals(content) ? null : content,
        length < 0 ? UNKNOWN : length);
  }

  private static boolean knowsAny(long[] values) {
    for (long value : values) {
      if (value != UNKNOWN) {
        return true;
      }
    }
    return false;
  }

  /** Returns the fact of a tensor of which only the shape is known. */
  public static TensorFact of(PartialShape shape) {
    return shape.equals(PartialShape.UNRANKED) ? ANY : make(shape, NO_VALUES, null, UNKNOWN);
  }

  /**
   * Returns the fact of a tensor of integers. The values are in row-major order, and any may be
   * unknown. They are dropped unless the shape has just so many elements, and those are few.
   */
  public static TensorFact of(PartialShape shape, long[] values) {
    boolean keeps = values.length <= MAX_VALUES && values.length == shape.elementCount();
    return make(shape, keeps ? values.clone() : NO_VALUES, null, UNKNOWN);
  }

  /** Returns the fact of a single integer. */
  public static TensorFact scalar(long value) {
    return of(PartialShape.SCALAR, new long[] {value});
  }

  /** Returns the fact of a vector of integers. */
  public static TensorFact vector(long... values) {
    return of(PartialShape.of(values.length), values);
  }

  /** Returns this fact for a handle to {@code items}, of which there are {@code count}. */
  public TensorFact holding(TensorFact items, long count) {
    return make(shape, values, items.nestedAtMost(MAX_NESTING - 1), count);
  }

  private TensorFact nestedAtMost(int depth) {
    if (content == null) {
      return this;
    }
    return make(shape, values, depth == 0 ? null : content.nestedAtMost(depth - 1), length);
  }

  /** Returns whether this is {@link #NONE}. */
  public boolean isNone() {
    return shape.isNone();
  }

  /** Returns the shape of the tensor itself. That of a handle is a scalar. */
  public PartialShape shape() {
    return shape;
  }

  /** Returns whether the number of elements is known, and at most {@link #MAX_VALUES}. */
  public boolean isSmall() {
    long count = shape.elementCount();
    return count != UNKNOWN && count <= MAX_VALUES;
  }

  /** Returns whether any element is known. */
  public boolean hasValues() {
    return values.length > 0;
  }

  /** Returns whether every element is known. */
  public boolean isConstant() {
    return isSmall() && Arrays.stream(values()).noneMatch(value -> value == UNKNOWN);
  }

  /**
   * Returns a copy of the elements in row-major order, of which any may be unknown. There are none
   * unless the tensor {@link #isSmall}. A truth value is 0 or 1.
   */
  public long[] values() {
    if (hasValues() || !isSmall()) {
      return values.clone();
    }
    long[] unknown = new long[(int) shape.elementCount()];
    Arrays.fill(unknown, UNKNOWN);
    return unknown;
  }

  /** Returns the element of a tensor that has just one, or else unknown. */
  public long value() {
    return values.length == 1 ? values[0] : UNKNOWN;
  }

  /** Returns the fact of the variable behind a handle, or of each item of a list. */
  public TensorFact content() {
    return content == null ? ANY : content;
  }

  /** Returns the number of items in a list, or unknown. */
  public long length() {
    return length;
  }

  /** Returns what is known of a tensor of which either this fact or the other holds. */
  public TensorFact join(TensorFact other) {
    if (other.isNone() || equals(other)) {
      return this;
    }
    if (isNone()) {
      return other;
    }
    boolean bothHaveValues = hasValues() && other.hasValues() && shape.equals(other.shape);
    return make(
        shape.join(other.shape),
        bothHaveValues ? Sizes.join(values, other.values) : NO_VALUES,
        content().join(other.content()),
        length == other.length ? length : UNKNOWN);
  }

  /** Returns what is known of a tensor of which both this fact and the other hold. */
  public TensorFact meet(TensorFact other) {
    if (other.equals(ANY) || equals(other)) {
      return this;
    }
    if (equals(ANY)) {
      return other;
    }
    long[] met = hasValues() ? values : other.values;
    if (hasValues() && other.hasValues()) {
      if (Sizes.conflict(values, other.values)) {
        return NONE;
      }
      met = Sizes.meet(values, other.values);
    }
    if (length != other.length && length != UNKNOWN && other.length != UNKNOWN) {
      return NONE;
    }
    return make(
        shape.meet(other.shape),
        met,
        content().meet(other.content()),
        length == UNKNOWN ? other.length : length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof TensorFact that
            && length == that.length
            && shape.equals(that.shape)
            && Arrays.equals(values, that.values)
            && Objects.equals(content, that.content));
  }

  @Override
  public int hashCode() {
    return Objects.hash(shape, Arrays.hashCode(values), content, length);
  }

  /** Returns text such as {@code 8x?}, {@code 2 = [8, ?]} or {@code scalar holding 5 of 8x3}. */
  @Override
  public String toString() {
    StringJoiner elements = new StringJoiner(", ", " = [", "]").setEmptyValue("");
    for (long value : values) {
      elements.add(value == UNKNOWN ? "?" : Long.toString(value));
    }
    String text = shape + elements.toString();
    if (length != UNKNOWN) {
      return text + " holding " + length + " of " + content();
    }
    return content == null ? text : text + " holding " + content;
  }
}
