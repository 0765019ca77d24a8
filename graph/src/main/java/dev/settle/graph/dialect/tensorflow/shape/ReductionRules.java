package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** Ops that sum, search or scan along axes. */
final class ReductionRules {
  private ReductionRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> reduce(op, Math::addExact, 0), "Sum");
    rules.fact(op -> reduce(op, Math::multiplyExact, 1), "Prod");
    rules.fact(op -> reduce(op, Math::max, UNKNOWN), "Max");
    rules.fact(op -> reduce(op, Math::min, UNKNOWN), "Min");
    rules.fact(op -> reduce(op, Math::max, 0), "Any");
    rules.fact(op -> reduce(op, Math::min, 1), "All");
    rules.shape(ReductionRules::reduced, "Mean EuclideanNorm ReduceJoin");
    rules.shape(op -> op.shape(0).without(op.value(1)), "ArgMax ArgMin");
    rules.shape(op -> op.shape(0).with(-1, op.value(1)), "TopKV2");
    rules.shape(op -> op.shape(0).with(-1, op.integer("k", UNKNOWN)), "TopK");
    rules.equation("...n->...", "NthElement");
    rules.equation("bc,b->b", "InTopK InTopKV2");
    rules.equation("...->...", "Cumsum Cumprod CumulativeLogsumexp");
    rules.equation("->", "L2Loss");
  }

  /** Gives the value too, where all the elements are reduced to one. */
  private static TensorFact reduce(ShapeQuery op, LongBinaryOperator operator, long ofNone) {
    PartialShape shape = reduced(op);
    if (shape.elementCount() != 1 || !op.fact(0).isSmall()) {
      return TensorFact.of(shape);
    }
    long value =
        Arrays.stream(op.fact(0).values())
            .reduce((a, b) -> Sizes.apply(operator, a, b))
            .orElse(ofNone);
    return TensorFact.of(shape, new long[] {value});
  }

  private static PartialShape reduced(ShapeQuery op) {
    PartialShape input = op.shape(0);
    boolean keepsAxes = op.isTrue("keep_dims");
    if (input.rank() <= 0) {
      return input;
    }
    if (!op.fact(1).isConstant()) {
      return keepsAxes ? PartialShape.ofRank(input.rank()) : PartialShape.UNRANKED;
    }
    BitSet axes = new BitSet();
    Arrays.stream(op.fact(1).values()).forEach(axis -> axes.set(input.axis(axis)));
    return PartialShape.of(
        IntStream.range(0, input.rank())
            .filter(axis -> keepsAxes || !axes.get(axis))
            .mapToLong(axis -> axes.get(axis) ? 1 : input.size(axis))
            .toArray());
  }
}
