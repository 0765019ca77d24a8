package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Ops that give the shape of a tensor, and those with which gradients work on shapes and axes. */
final class IndexRules {
  private IndexRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> sizesOf(op.shape(op.output())), "Shape ShapeN");
    rules.fact(op -> TensorFact.scalar(op.shape(0).elementCount()), "Size");
    rules.fact(
        op -> TensorFact.scalar(op.shape(0).hasRank() ? op.shape(0).rank() : UNKNOWN), "Rank");
    rules.fact(op -> sizesOf(op.listedShape(0).broadcast(op.listedShape(1))), "BroadcastArgs");
    rules.fact(IndexRules::stretchedAxes, "BroadcastGradientArgs");
    rules.fact(IndexRules::concatOffset, "ConcatOffset");
    rules.fact(IndexRules::invertPermutation, "InvertPermutation");
    rules.fact(IndexRules::difference, "ListDiff");
  }

  /** Returns the fact of the vector that lists a shape's sizes. */
  static TensorFact sizesOf(PartialShape shape) {
    return shape.hasRank()
        ? TensorFact.vector(shape.sizes())
        : TensorFact.of(PartialShape.ofRank(1));
  }

  /** TensorFlow lists each axis of size 1, unless the two shapes are equal. */
  private static TensorFact stretchedAxes(ShapeQuery op) {
    PartialShape own = op.listedShape(op.output());
    PartialShape other = op.listedShape(1 - op.output());
    if (!own.isFull() || !other.isFull()) {
      return TensorFact.of(PartialShape.ofRank(1));
    }
    if (own.equals(other)) {
      return TensorFact.vector();
    }
    int rank = Math.max(own.rank(), other.rank());
    int added = rank - own.rank();
    return TensorFact.vector(
        LongStream.range(0, rank)
            .filter(axis -> axis < added || own.size(axis - added) == 1)
            .toArray());
  }

  private static TensorFact concatOffset(ShapeQuery op) {
    long axis = op.value(0);
    TensorFact zeros = Elements.stretched(TensorFact.scalar(0), op.shape(1, 1));
    if (axis == UNKNOWN || !zeros.hasValues()) {
      return TensorFact.of(zeros.shape());
    }
    long offset = 0;
    for (int earlier = 0; earlier < op.output(); earlier++) {
      offset = Sizes.add(offset, op.listedShape(1 + earlier).size(axis));
    }
    return sizesOf(PartialShape.of(zeros.values()).with(axis, offset));
  }

  private static TensorFact invertPermutation(ShapeQuery op) {
    TensorFact result = TensorFact.of(op.shape(0, 1));
    long[] permutation = op.fact(0).values();
    long[] inverse = result.values();
    for (int i = 0; i < permutation.length; i++) {
      long target = permutation[i];
      if (target != UNKNOWN) {
        ShapeMismatch.unless(
            target >= 0 && target < inverse.length && inverse[(int) target] == UNKNOWN);
        inverse[(int) target] = i;
      }
    }
    return TensorFact.of(result.shape(), inverse);
  }

  /** Gives the values of one list that another lacks, and then their positions. */
  private static TensorFact difference(ShapeQuery op) {
    if (!op.fact(0).isConstant() || !op.fact(1).isConstant()) {
      return TensorFact.of(PartialShape.ofRank(1));
    }
    long[] values = op.fact(0).values();
    LongArrayList removed = LongArrayList.newListWith(op.fact(1).values());
    return TensorFact.vector(
        IntStream.range(0, values.length)
            .filter(i -> !removed.contains(values[i]))
            .mapToLong(i -> op.output() == 0 ? values[i] : i)
            .toArray());
  }
}
