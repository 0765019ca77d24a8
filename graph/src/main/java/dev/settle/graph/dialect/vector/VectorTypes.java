package dev.settle.graph.dialect.vector;

import dev.settle.graph.ShapedType;
import dev.settle.graph.ShapedType.Kind;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Takes vector types apart by dimension, and puts them together. */
final class VectorTypes {
  /** A size, which is multiplied by {@code vector.vscale} if it is scalable. */
  record Dimension(long size, boolean isScalable) {
    static Dimension fixed(long size) {
      return new Dimension(size, false);
    }
  }

  private VectorTypes() {}

  /** Returns the parts of a type that has been read, and refuses one that is no vector. */
  static ShapedType require(OpParser parser, Type type) {
    return ShapedType.of(type, Kind.VECTOR)
        .orElseThrow(() -> parser.error("expected a vector type, but found " + type));
  }

  /** Returns the rank of a vector, or 0 for any other type. */
  static int rank(Type type) {
    return ShapedType.of(type, Kind.VECTOR).map(ShapedType::rank).orElse(0);
  }

  /** Returns the dimensions, in a list that the caller may change. */
  static List<Dimension> dimensions(ShapedType vector) {
    List<Dimension> dimensions = new ArrayList<>();
    for (int i = 0; i < vector.rank(); i++) {
      dimensions.add(new Dimension(vector.sizes().get(i), vector.scalable().contains(i)));
    }
    return dimensions;
  }

  static Type of(List<Dimension> dimensions, Type element) {
    LongArrayList sizes = new LongArrayList();
    IntHashSet scalable = new IntHashSet();
    for (Dimension dimension : dimensions) {
      if (dimension.isScalable()) {
        scalable.add(sizes.size());
      }
      sizes.add(dimension.size());
    }
    return new ShapedType(Kind.VECTOR, sizes.toImmutable(), scalable.toImmutable(), element, "", "")
        .type();
  }
}
