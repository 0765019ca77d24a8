package dev.settle.planning.models;

import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.tensorflow.TensorSizes;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * The shape and size of a tensor, as far as they are known. An unknown dimension counts as 1, and a
 * tensor of unknown rank as a scalar.
 */
record Extent(ImmutableLongList shape, double bytes, boolean isKnown) {
  private static final ImmutableLongList SCALAR = LongLists.immutable.empty();

  /** Larger sizes come only from absurd shapes, and would overflow in a sum. */
  private static final double LARGEST = 1e24;

  static Extent of(Value value) {
    if (!(value.type() instanceof Type.Tensor tensor) || value.isResource()) {
      return new Extent(SCALAR, 0, true);
    }
    return of(value, tensor.element());
  }

  /** Returns the extent of a value, or of the variable behind a handle, with those elements. */
  static Extent of(Value value, Type element) {
    ImmutableLongList whole = TensorSizes.shape(value).orElse(null);
    ImmutableLongList shape = whole == null ? guess(value.type()) : whole;
    long width = TensorSizes.bytes(new Type.Tensor(SCALAR, element)).orElse(0);
    return new Extent(shape, width * product(shape), whole != null);
  }

  private static ImmutableLongList guess(Type type) {
    if (type instanceof Type.Tensor tensor && tensor.shape() != null) {
      return tensor
          .shape()
          .collectLong(size -> size < 0 ? 1 : size, LongLists.mutable.empty())
          .toImmutable();
    }
    return SCALAR;
  }

  double elements() {
    return product(shape);
  }

  /** Returns a dimension, counted from the end if {@code axis} is negative, or 1 for none. */
  double dimension(int axis) {
    int index = axis < 0 ? shape.size() + axis : axis;
    return index >= 0 && index < shape.size() ? (double) shape.get(index) : 1;
  }

  private static double product(ImmutableLongList shape) {
    double product = 1;
    for (int axis = 0; axis < shape.size(); axis++) {
      product = Math.min(LARGEST, product * shape.get(axis));
    }
    return product;
  }
}
