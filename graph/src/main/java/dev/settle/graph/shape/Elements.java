package dev.settle.graph.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Moves the known values of small integer tensors about, as the ops on them do. */
public final class Elements {
  private Elements() {}

  /** Returns the same values in another shape. */
  public static TensorFact reshaped(TensorFact source, PartialShape shape) {
    return source.hasValues() ? TensorFact.of(shape, source.values()) : TensorFact.of(shape);
  }

  /**
   * Returns a tensor that takes its values from {@code source}, axis by axis.
   *
   * @param shape that of the result, which has the rank of the source
   * @param sourceIndex gives, for an axis and an index along it in the result, the index in the
   *     source. Where that is unknown or out of range, so is the value.
   */
  public static TensorFact picked(
      TensorFact source, PartialShape shape, LongBinaryOperator sourceIndex) {
    TensorFact result = TensorFact.of(shape);
    if (!source.hasValues() || !result.isSmall() || shape.rank() != source.shape().rank()) {
      return result;
    }
    long[] available = source.values();
    long[] values = result.values();
    for (int position = 0; position < values.length; position++) {
      long rest = position;
      long offset = 0;
      long stride = 1;
      for (int axis = shape.rank() - 1; axis >= 0; axis--) {
        long index = sourceIndex.applyAsLong(axis, rest % shape.size(axis));
        long size = source.shape().size(axis);
        offset = index >= 0 && index < size ? Sizes.add(offset, index * stride) : UNKNOWN;
        rest /= shape.size(axis);
        stride *= size;
      }
      values[position] = offset == UNKNOWN ? UNKNOWN : available[(int) offset];
    }
    return TensorFact.of(shape, values);
  }

  /**
   * Returns a tensor whose axis {@code i} is the source's {@code axes[i]}, which may be unknown.
   */
  public static TensorFact transposed(TensorFact source, long[] axes) {
    PartialShape from = source.shape();
    long[] sizes =
        Arrays.stream(axes).map(axis -> axis == UNKNOWN ? UNKNOWN : from.size(axis)).toArray();
    TensorFact result = TensorFact.of(PartialShape.of(sizes));
    if (!source.hasValues() || !result.isSmall()) {
      return result;
    }
    ShapeMismatch.unless(Arrays.stream(axes).map(from::axis).distinct().count() == from.rank());
    long[] available = source.values();
    long[] values = result.values();
    for (int position = 0; position < values.length; position++) {
      long rest = position;
      long offset = 0;
      for (int axis = sizes.length - 1; axis >= 0; axis--) {
        offset += rest % sizes[axis] * from.from(from.axis(axes[axis]) + 1L).elementCount();
        rest /= sizes[axis];
      }
      values[position] = available[(int) offset];
    }
    return TensorFact.of(result.shape(), values);
  }

  /** Returns a tensor stretched to a shape by broadcasting. */
  public static TensorFact stretched(TensorFact source, PartialShape shape) {
    if (!source.hasValues() || shape.rank() < source.shape().rank()) {
      return TensorFact.of(shape);
    }
    long[] ones = new long[shape.rank() - source.shape().rank()];
    Arrays.fill(ones, 1);
    PartialShape padded = PartialShape.of(ones).concat(source.shape());
    return picked(
        reshaped(source, padded), shape, (axis, index) -> padded.size(axis) == 1 ? 0 : index);
  }

  /** Returns the result of an operator on each pair of elements, with broadcasting. */
  public static TensorFact combined(
      TensorFact left, TensorFact right, LongBinaryOperator operator) {
    PartialShape shape = left.shape().broadcast(right.shape());
    if (!left.hasValues() || !right.hasValues()) {
      return TensorFact.of(shape);
    }
    long[] a = stretched(left, shape).values();
    long[] b = stretched(right, shape).values();
    Arrays.setAll(a, i -> Sizes.apply(operator, a[i], b[i]));
    return TensorFact.of(shape, a);
  }

  /**
   * Returns tensors laid end to end along an axis, which may be unknown.
   *
   * @throws ShapeMismatch if they differ along another axis
   */
  public static TensorFact concatenated(List<TensorFact> parts, long axis) {
    PartialShape common = PartialShape.UNRANKED;
    long total = 0;
    for (TensorFact part : parts) {
      common = common.unify(part.shape().with(axis, UNKNOWN));
      total = axis == UNKNOWN ? UNKNOWN : Sizes.add(total, part.shape().size(axis));
    }
    TensorFact result = TensorFact.of(common.with(axis, total));
    if (!result.isSmall() || parts.stream().noneMatch(TensorFact::hasValues)) {
      return result;
    }
    long rows = common.first(common.axis(axis)).elementCount();
    LongArrayList values = new LongArrayList();
    for (int row = 0; row < rows; row++) {
      for (TensorFact part : parts) {
        long[] own = reshaped(part, part.shape().unify(common)).values();
        int width = (int) (own.length / rows);
        values.addAll(Arrays.copyOfRange(own, row * width, (row + 1) * width));
      }
    }
    return TensorFact.of(result.shape(), values.toArray());
  }
}
