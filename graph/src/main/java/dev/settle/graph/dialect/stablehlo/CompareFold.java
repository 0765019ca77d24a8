package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.ElementwiseFold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** The fold of {@code stablehlo.compare}. The operands' type says whether they are signed. */
record CompareFold() implements ElementwiseFold {
  private static final Map<String, Comparison> DIRECTIONS =
      Map.of(
          "EQ", Comparison.EQUAL,
          "NE", Comparison.NOT_EQUAL,
          "LT", Comparison.LESS,
          "LE", Comparison.LESS_OR_EQUAL,
          "GT", Comparison.GREATER,
          "GE", Comparison.GREATER_OR_EQUAL);

  private static Optional<String> keyword(Op op, String attribute, String mnemonic) {
    return Bodies.between("#stablehlo<" + mnemonic + " ", op.attributes().get(attribute), ">");
  }

  private static Optional<Comparison> direction(Op op) {
    return keyword(op, "comparison_direction", "comparison_direction").map(DIRECTIONS::get);
  }

  /** Returns whether the op asks for this kind of comparison, or leaves the kind to the types. */
  private static boolean comparesAs(Op op, String kind) {
    return keyword(op, "compare_type", "comparison_type")
        .map(asked -> asked.equals(kind) || asked.equals("NOTYPE"))
        .orElse(!op.attributes().has("compare_type"));
  }

  @Override
  public Optional<Comparison> comparison(Op op) {
    return ElementType.of(op.operand(0))
        .filter(type -> comparesAs(op, type.isUnsigned() ? "UNSIGNED" : "SIGNED"))
        .flatMap(
            type -> type.isUnsigned() ? direction(op).map(Comparison::unsigned) : direction(op));
  }

  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    Op op = result.owner();
    Optional<ElementType> type = ElementType.of(op.operand(0));
    if (type.isEmpty()) {
      return comparesAs(op, "FLOAT")
          ? direction(op).flatMap(made -> onFloats(made, operands))
          : Optional.empty();
    }
    Optional<BigInteger> left = type.get().number(operands.get(0));
    Optional<BigInteger> right = type.get().number(operands.get(1));
    Optional<Integer> order = left.flatMap(a -> right.map(a::compareTo));
    return comparison(op).flatMap(made -> order.map(made::holds)).map(Attribute::of);
  }

  /** A device may flush a denormal to zero, so nothing is known of a comparison with one. */
  private static Optional<Attribute> onFloats(Comparison made, List<Optional<Attribute>> operands) {
    double[] numbers =
        operands.stream()
            .flatMap(
                operand ->
                    operand.filter(it -> !Scalars.isDenormal(it)).flatMap(Scalars::real).stream())
            .mapToDouble(Double::doubleValue)
            .toArray();
    if (numbers.length < 2) {
      return Optional.empty();
    }
    if (Double.isNaN(numbers[0]) || Double.isNaN(numbers[1])) {
      return Optional.of(Attribute.of(made.equals(Comparison.NOT_EQUAL)));
    }
    int order = numbers[0] == numbers[1] ? 0 : Double.compare(numbers[0], numbers[1]);
    return Optional.of(Attribute.of(made.holds(order)));
  }

  /** JAX writes {@code p != false} for each side of a logical "and" or "or". */
  @Override
  public Optional<Value> copied(Value result) {
    Op op = result.owner();
    boolean isCopy =
        op.operand(0).type().equals(result.type())
            && direction(op).equals(Optional.of(Comparison.NOT_EQUAL))
            && isFalse(op.operand(1));
    return isCopy ? Optional.of(op.operand(0)) : Optional.empty();
  }

  private static boolean isFalse(Value value) {
    Value scalar =
        value
            .definingOp()
            .filter(op -> op.isRegistered() && op.is("stablehlo.broadcast_in_dim"))
            .map(op -> op.operand(0))
            .orElse(value);
    return Folds.literal(scalar)
        .flatMap(DenseElements::splatValue)
        .equals(Optional.of(Attribute.of(false)));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return Folds.comparison(this::comparison).range(output, width, operands);
  }
}
