package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Ops that make a tensor from nothing, or from a list of its sizes. */
final class SourceRules {
  /** Up to this version of GraphDef, an empty {@code shape} could also mean an unknown one. */
  private static final int LAST_AMBIGUOUS_VERSION = 21;

  private SourceRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(SourceRules::constant, "Const HostConst");
    rules.fact(SourceRules::placeholder, "Placeholder PlaceholderV2 PlaceholderWithDefault");
    rules.fact(op -> Elements.stretched(op.fact(1), op.listedShape(0)), "Fill");
    rules.fact(SourceRules::range, "Range");
    rules.shape(op -> PartialShape.of(op.value(2)), "LinSpace");
    rules.shape(
        op -> op.listedShape(0),
        """
        Empty RandomUniform RandomUniformInt RandomStandardNormal TruncatedNormal
        ParameterizedTruncatedNormal StatelessRandomUniform StatelessRandomUniformV2
        StatelessRandomUniformInt StatelessRandomUniformIntV2 StatelessRandomUniformFullInt
        StatelessRandomUniformFullIntV2 StatelessRandomNormal StatelessRandomNormalV2
        StatelessTruncatedNormal StatelessTruncatedNormalV2 StatelessParameterizedTruncatedNormal
        StatelessRandomBinomial StatelessRandomGammaV2 StatelessRandomGammaV3
        StatelessRandomPoisson
        """);
    rules.shape(
        op -> op.listedShape(2),
        """
        StatefulUniform StatefulUniformInt StatefulUniformFullInt StatefulStandardNormalV2
        StatefulTruncatedNormal
        """);
    rules.shape(
        op -> op.listedShape(0).concat(op.shape(1)), "RandomGamma RandomPoisson RandomPoissonV2");
    rules.shape(op -> op.shape(0, 2).with(1, op.value(1)), "Multinomial StatelessMultinomial");
    rules.equation("->1,2", "StatelessRandomGetKeyCounter");
    rules.equation("->1,2,", "StatelessRandomGetKeyCounterAlg");
    rules.equation("->3", "RngReadAndSkip");
    rules.equation("->", "StatelessRandomGetAlg Timestamp");
  }

  private static TensorFact constant(ShapeQuery op) {
    if (!(op.op().attributes().get("value").orElse(null) instanceof Attribute.Dense dense)) {
      return TensorFact.ANY;
    }
    TensorFact shaped = TensorFact.of(ShapeRules.declared(dense.type()));
    if (!(dense.type().element() instanceof Type.Int type) || !shaped.isSmall()) {
      return shaped;
    }
    long[] listed = dense.integers().toArray();
    if (type.width() == 1) {
      Arrays.setAll(listed, i -> listed[i] & 1);
    }
    return listed.length == 1
        ? Elements.stretched(TensorFact.scalar(listed[0]), shaped.shape())
        : TensorFact.of(shaped.shape(), listed);
  }

  private static TensorFact placeholder(ShapeQuery query) {
    Op op = query.op();
    PartialShape shape = ShapeAttributes.get(op, "shape");
    long version = op.graph().module().attributes().integer(TfDialect.PRODUCER).orElse(0);
    if (op.is("tf.Placeholder") && shape.rank() == 0 && version <= LAST_AMBIGUOUS_VERSION) {
      shape = PartialShape.UNRANKED;
    }
    TensorFact variable = TensorFact.of(ShapeAttributes.get(op, "_handle_shapes", 0));
    return TensorFact.of(shape).holding(variable, UNKNOWN);
  }

  private static TensorFact range(ShapeQuery op) {
    long start = op.value(0);
    long step = op.value(2);
    ShapeMismatch.unless(step != 0);
    long count =
        Sizes.apply(Math::max, 0, Sizes.divideUp(Sizes.subtract(op.value(1), start), step));
    TensorFact shaped = TensorFact.of(PartialShape.of(count));
    return shaped.isSmall()
        ? TensorFact.vector(LongStream.range(0, count).map(i -> start + i * step).toArray())
        : shaped;
  }
}
