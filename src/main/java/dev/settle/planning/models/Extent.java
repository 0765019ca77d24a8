package dev.settle.planning.models;

import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * The shape and size of a tensor.
 *
 * @param isKnown whether the shape is exact, and not a guess of {@link Extents}
 */
record Extent(ImmutableLongList shape, double bytes, boolean isKnown) {
  /** The extent of a handle, or of an output that nothing uses. */
  static final Extent EMPTY = new Extent(LongLists.immutable.empty(), 0, true);

  /** Larger sizes come only from absurd shapes, and would overflow in a sum. */
  private static final double LARGEST = 1e24;

  /** Returns the extent of a tensor whose elements have {@code width} bytes each. */
  static Extent of(long[] sizes, long width, boolean isKnown) {
    ImmutableLongList shape = LongLists.immutable.of(sizes);
    return new Extent(shape, width * product(shape), isKnown);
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
