package dev.settle.graph.shape;

import dev.settle.graph.Attribute;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;

/** The shapes and the values of constants. */
public final class LiteralShapes {
  private LiteralShapes() {}

  /** Is the rule of an op whose result is its attribute {@code value}. */
  public static TensorFact ofValue(ShapeQuery op) {
    Attribute literal = op.op().attributes().get("value").orElse(null);
    if (literal == null) {
      return TensorFact.ANY;
    }
    if (literal instanceof Attribute.Int number && number.value().bitLength() < Long.SIZE) {
      return TensorFact.scalar(number.value().longValue());
    }
    if (literal instanceof Attribute.Bool truth) {
      return TensorFact.scalar(truth.value() ? 1 : 0);
    }
    PartialShape shape =
        literal.valueType().map(ShapeRules::declared).orElse(PartialShape.UNRANKED);
    TensorFact fact = TensorFact.of(shape);
    if (!(literal instanceof Attribute.Dense dense)
        || !fact.isSmall()
        || !ShapeRules.holdsSizes(dense.type().element())) {
      return fact;
    }
    return TensorFact.of(shape, integers(dense, (int) shape.elementCount()));
  }

  /** Returns the integers of a literal that should have {@code count}, with a splat written out. */
  public static long[] integers(Attribute.Dense literal, int count) {
    long[] listed = literal.integers().toArray();
    if (listed.length != 1) {
      return listed;
    }
    long[] all = new long[count];
    Arrays.fill(all, listed[0]);
    return all;
  }
}
