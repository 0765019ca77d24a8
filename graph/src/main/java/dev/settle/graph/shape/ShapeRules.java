package dev.settle.graph.shape;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.Optional;
import java.util.function.IntFunction;

/** Asks the dialects about shapes. */
public final class ShapeRules {
  private ShapeRules() {}

  /** Returns the shape that a type declares. */
  public static PartialShape declared(Type type) {
    return type instanceof Type.Tensor tensor && tensor.shape() != null
        ? PartialShape.of(tensor.shape().toArray())
        : PartialShape.UNRANKED;
  }

  /**
   * Returns what the rule of its op says of a result: top if there is no rule, and bottom if the op
   * cannot succeed.
   *
   * @param operands gives the fact of the operand at each index
   */
  public static TensorFact infer(Value result, IntFunction<TensorFact> operands) {
    Op op = result.owner();
    Optional<ShapeRule> rule =
        op.kind().dialect(DialectShapes.class).flatMap(dialect -> dialect.shapeRule(op.name()));
    if (rule.isEmpty()) {
      return TensorFact.ANY;
    }
    try {
      TensorFact fact = rule.get().infer(new ShapeQuery(result, operands));
      // Most results are like their first operand, and a large graph then keeps few facts.
      TensorFact first = op.operandCount() > 0 ? operands.apply(0) : fact;
      return fitted(first.equals(fact) ? first : fact, result.type().element());
    } catch (ShapeMismatch fails) {
      return TensorFact.NONE;
    }
  }

  /** Rules compute in 64 bits, so this forgets the values that the result's type cannot hold. */
  private static TensorFact fitted(TensorFact fact, Type element) {
    if (!fact.hasValues()) {
      return fact;
    }
    if (!(element instanceof Type.Int integer)) {
      return TensorFact.of(fact.shape()).holding(fact.content(), fact.length());
    }
    int spare = Math.max(0, Long.SIZE - integer.width());
    long[] values = fact.values();
    for (int i = 0; i < values.length; i++) {
      long value = values[i];
      boolean fits =
          integer.width() == 1 ? value == 0 || value == 1 : value << spare >> spare == value;
      values[i] = fits ? value : PartialShape.UNKNOWN;
    }
    return TensorFact.of(fact.shape(), values).holding(fact.content(), fact.length());
  }
}
