package dev.settle.graph.shape;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Asks the dialects about shapes. */
public final class ShapeRules {
  private static final Pattern FLOAT = Pattern.compile("[bt]?f\\d+\\w*");

  /** A relation is solved once for each port, so past this many an op works only forward. */
  private static final int MAX_PORTS = 256;

  private ShapeRules() {}

  /** Returns the shape that the type of a tensor, an integer or a float declares. */
  public static PartialShape declared(Type type) {
    if (type instanceof Type.Tensor tensor) {
      return tensor.shape() == null
          ? PartialShape.UNRANKED
          : PartialShape.of(tensor.shape().toArray());
    }
    if (type.isControl()) {
      return PartialShape.UNRANKED;
    }
    if (holdsSizes(type) || FLOAT.matcher(type.toString()).matches()) {
      return PartialShape.SCALAR;
    }
    return ShapedType.of(type, ShapedType.Kind.TENSOR)
        .filter(ShapedType::isRanked)
        .map(encoded -> PartialShape.of(encoded.sizes().toArray()))
        .orElse(PartialShape.UNRANKED);
  }

  /** Returns whether a type is that of a tensor, with an encoding or without. */
  public static boolean isTensor(Type type) {
    return type instanceof Type.Tensor || ShapedType.of(type, ShapedType.Kind.TENSOR).isPresent();
  }

  /** Returns whether the values of elements of a type are kept track of. */
  public static boolean holdsSizes(Type element) {
    return element instanceof Type.Int || element.equals(Types.INDEX);
  }

  /** Returns what the flow edges into an op's regions and results do to shapes. */
  public static ShapeFlow flowOf(Op op) {
    Optional<DialectShapes> dialect = op.kind().dialect(DialectShapes.class);
    return dialect.isPresent() ? dialect.get().shapeFlow(op.name()) : ShapeFlow.Plain.COPIES;
  }

  /** Returns the rule of an op, if its dialect has one. */
  public static Optional<ShapeRule> of(Op op) {
    return op.kind().dialect(DialectShapes.class).flatMap(dialect -> dialect.shapeRule(op.name()));
  }

  /**
   * Returns the shapes at an op in the runs in which it succeeds, given all that is known of them.
   *
   * @param leastResults see {@link Dimensions#least}
   * @return nothing if its rule has no relation
   * @throws ShapeMismatch if there are no such runs
   */
  public static Optional<Dimensions> relate(
      Op op,
      IntFunction<TensorFact> operands,
      IntFunction<PartialShape> results,
      IntFunction<PartialShape> leastResults) {
    return of(op)
        .map(ShapeRule::relation)
        .filter(relation -> relation != ShapeRelation.NONE && op.resultCount() > 0)
        .filter(relation -> op.operandCount() + op.resultCount() <= MAX_PORTS)
        .map(
            relation ->
                Dimensions.under(
                    relation, new ShapeQuery(op.result(0), operands), results, leastResults));
  }

  /**
   * Returns what the rule of its op says of a result: top if there is no rule, and bottom if the op
   * cannot succeed.
   *
   * @param operands gives the fact of the operand at each index
   */
  public static TensorFact infer(Value result, IntFunction<TensorFact> operands) {
    Op op = result.owner();
    Optional<ShapeRule> rule = of(op);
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
    if (!holdsSizes(element)) {
      return TensorFact.of(fact.shape()).holding(fact.content(), fact.length());
    }
    int width = element instanceof Type.Int integer ? integer.width() : Long.SIZE;
    int spare = Math.max(0, Long.SIZE - width);
    long[] values = fact.values();
    for (int i = 0; i < values.length; i++) {
      long value = values[i];
      boolean fits = width == 1 ? value == 0 || value == 1 : value << spare >> spare == value;
      values[i] = fits ? value : PartialShape.UNKNOWN;
    }
    return TensorFact.of(fact.shape(), values).holding(fact.content(), fact.length());
  }
}
