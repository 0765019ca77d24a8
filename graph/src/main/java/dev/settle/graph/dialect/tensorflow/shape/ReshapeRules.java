package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Type;
import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Ops that arrange the elements of one tensor anew, or repeat or pad them. */
final class ReshapeRules {
  private static final Pattern NUMBER_TYPE = Pattern.compile("(?:i|ui|f|bf)(8|16|32|64)");

  private ReshapeRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> Elements.reshaped(op.fact(0), reshape(op)), "Reshape");
    rules.fact(
        op -> Elements.reshaped(op.fact(0), op.shape(0).inserting(op.value(1), 1)), "ExpandDims");
    rules.fact(op -> Elements.reshaped(op.fact(0), squeeze(op)), "Squeeze");
    rules.fact(op -> Elements.stretched(op.fact(0), op.listedShape(1)), "BroadcastTo");
    rules.fact(ReshapeRules::transpose, "Transpose ConjugateTranspose");
    rules.shape(ReshapeRules::bitcast, "Bitcast");
    rules.fact(ReshapeRules::tile, "Tile");
    rules.fact(ReshapeRules::reverse, "ReverseV2");
    rules.shape(op -> pad(op, 1), "Pad PadV2 MirrorPad");
    rules.shape(op -> pad(op, -1), "MirrorPadGrad");
    rules.equation("...->...", "Reverse ReverseSequence Roll RandomShuffle StatelessShuffle");
  }

  private static PartialShape reshape(ShapeQuery op) {
    PartialShape listed = op.listedShape(1);
    long[] sizes = op.fact(1).values();
    long count = op.shape(0).elementCount();
    for (int axis = 0; axis < sizes.length; axis++) {
      if (sizes[axis] == -1) {
        long others = listed.without(axis).elementCount();
        ShapeMismatch.unless(count == UNKNOWN || others <= 0 || count % others == 0);
        return listed.with(axis, Sizes.divide(count, others));
      }
    }
    long listedCount = listed.elementCount();
    ShapeMismatch.unless(count == UNKNOWN || listedCount == UNKNOWN || count == listedCount);
    return listed;
  }

  private static PartialShape squeeze(ShapeQuery op) {
    PartialShape input = op.shape(0);
    long[] axes = op.integers("squeeze_dims");
    if (!input.hasRank() || (axes.length == 0 && !input.isFull())) {
      return PartialShape.UNRANKED;
    }
    if (axes.length == 0) {
      return PartialShape.of(Arrays.stream(input.sizes()).filter(size -> size != 1).toArray());
    }
    BitSet dropped = new BitSet();
    Arrays.stream(axes).forEach(axis -> dropped.set(input.axis(axis)));
    return PartialShape.of(
        IntStream.range(0, input.rank())
            .filter(axis -> !dropped.get(axis))
            .mapToLong(input::size)
            .toArray());
  }

  /** Returns the first operand, whose rank is also the number of entries in the second. */
  private static PartialShape withEntryPerAxis(ShapeQuery op) {
    return op.shape(0).unify(PartialShape.ofRank(op.shape(1).size(0)));
  }

  private static TensorFact transpose(ShapeQuery op) {
    PartialShape input = withEntryPerAxis(op);
    return input.hasRank()
        ? Elements.transposed(op.fact(0), op.values(1, input.rank()))
        : TensorFact.ANY;
  }

  /** Splits each element into narrower ones along a new axis, or joins the last axis into one. */
  private static PartialShape bitcast(ShapeQuery op) {
    PartialShape input = op.shape(0);
    long from = bits(op.op().operand(0).type());
    long to = bits(op.resultType());
    if (from == UNKNOWN || to == UNKNOWN) {
      return PartialShape.UNRANKED;
    }
    if (from == to) {
      return input;
    }
    return from < to ? input.without(-1) : input.inserting(-1, Sizes.divide(from, to));
  }

  private static long bits(Type type) {
    Matcher number = NUMBER_TYPE.matcher(type.element().toString());
    return number.matches() ? Long.parseLong(number.group(1)) : UNKNOWN;
  }

  private static TensorFact tile(ShapeQuery op) {
    PartialShape input = withEntryPerAxis(op);
    if (!input.hasRank()) {
      return TensorFact.ANY;
    }
    long[] sizes = op.values(1, input.rank());
    Arrays.setAll(sizes, axis -> Sizes.multiply(sizes[axis], input.size(axis)));
    return Elements.picked(
        op.fact(0), PartialShape.of(sizes), (axis, index) -> index % input.size(axis));
  }

  private static TensorFact reverse(ShapeQuery op) {
    PartialShape shape = op.shape(0);
    if (!op.fact(0).hasValues() || !op.fact(1).isConstant()) {
      return TensorFact.of(shape);
    }
    BitSet reversed = new BitSet();
    Arrays.stream(op.fact(1).values()).forEach(axis -> reversed.set(shape.axis(axis)));
    return Elements.picked(
        op.fact(0),
        shape,
        (axis, index) -> reversed.get((int) axis) ? shape.size(axis) - 1 - index : index);
  }

  /** Adds the paddings, or with a sign of -1 takes them off. */
  private static PartialShape pad(ShapeQuery op, int sign) {
    PartialShape input = withEntryPerAxis(op);
    if (!input.hasRank()) {
      return input;
    }
    long[] paddings = op.values(1, 2 * input.rank());
    long[] sizes = input.sizes();
    for (int axis = 0; axis < sizes.length; axis++) {
      long padding = Sizes.add(paddings[2 * axis], paddings[2 * axis + 1]);
      sizes[axis] = Sizes.add(sizes[axis], Sizes.multiply(sign, padding));
    }
    return PartialShape.of(sizes);
  }
}
