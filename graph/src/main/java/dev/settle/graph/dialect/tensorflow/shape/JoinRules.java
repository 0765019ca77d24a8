package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Ops that join several tensors into one, or split one into several. */
final class JoinRules {
  private JoinRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> concat(op, 0, op.count() - 1), "ConcatV2");
    rules.fact(op -> concat(op, 1, 0), "Concat");
    rules.fact(op -> pack(op, op.integer("axis", 0)), "Pack");
    rules.fact(JoinRules::unpack, "Unpack");
    rules.fact(JoinRules::split, "Split");
    rules.fact(JoinRules::splitBySizes, "SplitV");
    rules.fact(JoinRules::stitch, "DynamicStitch ParallelDynamicStitch");
    rules.shape(
        op -> rowsAfter(op.shape(0), op.shape(1)).inserting(0, UNKNOWN), "DynamicPartition");
  }

  private static TensorFact concat(ShapeQuery op, int firstPart, int axisOperand) {
    List<TensorFact> parts =
        IntStream.range(firstPart, firstPart + op.count() - 1).mapToObj(op::fact).toList();
    return Elements.concatenated(parts, op.value(axisOperand));
  }

  private static TensorFact pack(ShapeQuery op, long axis) {
    PartialShape common = PartialShape.UNRANKED;
    for (int i = 0; i < op.count(); i++) {
      common = common.unify(op.shape(i));
    }
    PartialShape slice = common.inserting(axis, 1);
    List<TensorFact> slices =
        IntStream.range(0, op.count()).mapToObj(i -> Elements.reshaped(op.fact(i), slice)).toList();
    return Elements.concatenated(slices, axis);
  }

  private static TensorFact unpack(ShapeQuery op) {
    long axis = op.integer("axis", 0);
    return Elements.reshaped(part(op.fact(0), axis, op.output(), 1), op.shape(0).without(axis));
  }

  private static TensorFact split(ShapeQuery op) {
    long axis = op.value(0);
    long whole = axis == UNKNOWN ? UNKNOWN : op.shape(1).size(axis);
    long size = Sizes.divide(whole, op.resultCount());
    return part(op.fact(1), axis, Sizes.multiply(size, op.output()), size);
  }

  private static TensorFact splitBySizes(ShapeQuery op) {
    long axis = op.value(2);
    long[] sizes = op.values(1, op.resultCount());
    long whole = axis == UNKNOWN ? UNKNOWN : op.shape(0).size(axis);
    long rest = Arrays.stream(sizes).filter(size -> size != -1).reduce(whole, Sizes::subtract);
    Arrays.setAll(sizes, i -> sizes[i] == -1 ? rest : sizes[i]);
    long start = Arrays.stream(sizes, 0, op.output()).reduce(0, Sizes::add);
    return part(op.fact(0), axis, start, sizes[op.output()]);
  }

  private static TensorFact part(TensorFact whole, long axis, long start, long size) {
    PartialShape shape = whole.shape().with(axis, size);
    return Elements.picked(
        whole,
        shape,
        (along, index) -> along == shape.axis(axis) ? Sizes.add(start, index) : index);
  }

  /** The first half of the operands say to which rows the data in the second half goes. */
  private static TensorFact stitch(ShapeQuery op) {
    int parts = op.count() / 2;
    PartialShape row = PartialShape.UNRANKED;
    long last = -1;
    for (int i = 0; i < parts; i++) {
      row = row.unify(rowsAfter(op.shape(parts + i), op.shape(i)));
      TensorFact indices = op.fact(i);
      long highest =
          indices.isConstant() ? Arrays.stream(indices.values()).max().orElse(-1) : UNKNOWN;
      last = Sizes.apply(Math::max, last, highest);
    }
    TensorFact result = TensorFact.of(row.inserting(0, Sizes.add(last, 1)));
    if (!result.isSmall() || row.rank() != 0) {
      return result;
    }
    long[] values = result.values();
    for (int i = 0; i < parts; i++) {
      long[] indices = op.fact(i).values();
      long[] data = op.values(parts + i, indices.length);
      for (int j = 0; j < indices.length; j++) {
        ShapeMismatch.unless(indices[j] >= 0);
        values[(int) indices[j]] = data[j];
      }
    }
    return TensorFact.vector(values);
  }

  /** Returns the dimensions of {@code data} beyond those that {@code indices} has too. */
  static PartialShape rowsAfter(PartialShape data, PartialShape indices) {
    return indices.hasRank() ? data.from(indices.rank()) : PartialShape.UNRANKED;
  }
}
