package dev.settle.graph.dialect.tensor;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.TracedFold;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;

/** What the ops of {@code tensor} compute. */
final class TensorFolds {
  private TensorFolds() {}

  static Optional<Fold> of(String opName) {
    Fold fold =
        switch (opName) {
          case "tensor.dim" -> new TracedFold(ShapeFolds.DIMENSION, TensorFolds::size);
          case "tensor.rank" -> ShapeFolds.RANK;
          case "tensor.extract" -> new TracedFold(ShapeFolds.EXTRACT, TensorFolds::element);
          case "tensor.from_elements" -> ShapeFolds.FROM_ELEMENTS;
          case "tensor.cast", "tensor.reshape", "tensor.collapse_shape", "tensor.expand_shape" ->
              ShapeFolds.RESHAPE;
          case "tensor.splat", "tensor.extract_slice", "tensor.gather" -> ShapeFolds.copying(1);
          case "tensor.insert", "tensor.insert_slice", "tensor.scatter" -> ShapeFolds.copying(2);
          case "tensor.concat" -> ShapeFolds.COPYING_ALL;
          case GeneratedElements.GENERATE, GeneratedElements.PAD ->
              ShapeFolds.bounded(GeneratedElements::bound);
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  /** Returns a dynamic size that the source of a {@code tensor.dim} was given, or has cast away. */
  private static Optional<Attribute> size(Op dim, Op source, long[] indices) {
    LongList sizes = sizesOf(dim.operand(0));
    if (indices.length != 1 || indices[0] < 0 || indices[0] >= sizes.size()) {
      return Optional.empty();
    }
    int axis = (int) indices[0];
    if (source.is("tensor.cast")) {
      LongList stated = sizesOf(source.operand(0));
      boolean isStatic = axis < stated.size() && stated.get(axis) != ShapedType.DYNAMIC;
      return isStatic ? Optional.of(Attribute.of(stated.get(axis), Types.INDEX)) : Optional.empty();
    }
    List<Value> dynamic = dynamicSizes(source);
    if (sizes.get(axis) != ShapedType.DYNAMIC
        || dynamic.size() != sizes.count(size -> size == ShapedType.DYNAMIC)) {
      return Optional.empty();
    }
    int before = 0;
    for (int i = 0; i < axis; i++) {
      before += sizes.get(i) == ShapedType.DYNAMIC ? 1 : 0;
    }
    return Folds.literal(dynamic.get(before));
  }

  private static List<Value> dynamicSizes(Op op) {
    String group =
        switch (op.name()) {
          case "tensor.empty", "tensor.splat" -> "dynamicSizes";
          case GeneratedElements.GENERATE -> "dynamicExtents";
          case "tensor.extract_slice" -> "sizes";
          case "bufferization.alloc_tensor" -> "dynamic_sizes";
          default -> "";
        };
    return group.isEmpty() ? List.of() : OdsDialect.definitionOf(op).operands(op, group);
  }

  /** Returns the literal that the source of a {@code tensor.extract} put at those indices. */
  private static Optional<Attribute> element(Op extract, Op source, long[] indices) {
    if (source.is("tensor.from_elements")) {
      return TracedFold.listedElement(source, indices);
    }
    boolean insertsThere =
        source.is("tensor.insert")
            && source.operandCount() == indices.length + 2
            && IntStream.range(0, indices.length)
                .allMatch(i -> isLiteral(source.operand(i + 2), indices[i]));
    return insertsThere ? Folds.literal(source.operand(0)) : Optional.empty();
  }

  private static boolean isLiteral(Value value, long number) {
    return Folds.literal(value).equals(Optional.of(Attribute.of(number, value.type())));
  }

  private static LongList sizesOf(Value tensor) {
    return ShapedType.of(tensor.type()).map(ShapedType::sizes).orElse(LongLists.immutable.empty());
  }
}
