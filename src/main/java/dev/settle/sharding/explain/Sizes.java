package dev.settle.sharding.explain;

import dev.settle.graph.Type;
import dev.settle.sharding.program.Program;
import org.eclipse.collections.api.list.primitive.LongList;

/** The sizes of dimensions. */
final class Sizes {
  private Sizes() {}

  /** Returns a dimension's size, which is negative if it is not known. */
  static long of(Program program, Dimension dimension) {
    LongList shape = program.type(dimension.value()) instanceof Type.Tensor t ? t.shape() : null;
    return shape == null ? -1 : shape.get(dimension.index());
  }
}
