package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Bounds {@code linalg.index} by the static size of an operand along its loop. */
record LoopIndexFold() implements StrictFold {
  @Override
  public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    return tripCount(result.owner()) == 1
        ? Optional.of(Attribute.of(0, result.type()))
        : Optional.empty();
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return ShapeFolds.indices(tripCount(output.owner()));
  }

  private static long tripCount(Op index) {
    Op nest = index.block().owner();
    int loop = (int) index.attributes().integer("dim").orElse(-1);
    if (!nest.isRegistered()) {
      return ShapedType.DYNAMIC;
    }
    return switch (nest.name()) {
      case "linalg.generic" -> sizeByMaps(nest, loop);
      case "linalg.reduce" -> size(nest, 0, loop);
      case "linalg.map", "linalg.fill_rng_2d" -> size(nest, nest.operandCount() - 1, loop);
      default -> ShapedType.DYNAMIC;
    };
  }

  private static long sizeByMaps(Op nest, int loop) {
    List<Attribute> maps = nest.attributes().elements(StructuredOp.INDEXING_MAPS);
    long size = ShapedType.DYNAMIC;
    for (int operand = 0; loop >= 0 && operand < maps.size(); operand++) {
      if (maps.get(operand) instanceof AffineMap map) {
        int axis = map.results().indexOf(new AffineExpr.Dim(loop));
        size = Math.max(size, size(nest, operand, axis));
      }
    }
    return size;
  }

  private static long size(Op nest, int operand, int axis) {
    if (operand < 0 || operand >= nest.operandCount()) {
      return ShapedType.DYNAMIC;
    }
    return ShapedType.of(nest.operand(operand).type())
        .filter(type -> axis >= 0 && axis < type.rank())
        .map(type -> type.sizes().get(axis))
        .orElse(ShapedType.DYNAMIC);
  }
}
