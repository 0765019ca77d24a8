package dev.settle.dataflow.analyses;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Folds the TensorFlow ops that predicates and indices are made of, on tensors of rank zero. */
final class TensorFolds {
  /** The {@code arith} op that each op is on signed integers. */
  static final Map<String, String> ON_INTEGERS =
      Map.of(
          "tf.Add", "addi",
          "tf.AddV2", "addi",
          "tf.Sub", "subi",
          "tf.Mul", "muli",
          "tf.FloorDiv", "floordivsi",
          "tf.Minimum", "minsi",
          "tf.Maximum", "maxsi",
          "tf.LogicalAnd", "andi",
          "tf.LogicalOr", "ori");

  private static final Map<String, String> ON_FLOATS =
      Map.of("tf.Add", "addf", "tf.AddV2", "addf", "tf.Sub", "subf", "tf.Mul", "mulf");

  private static final Set<String> OTHERS =
      Set.of("tf.ToBool", "tf.LogicalNot", "tf.Squeeze", "tf.Neg", "tf.Cast", "tf.FloorMod");

  private TensorFolds() {}

  static boolean knows(Op op) {
    return ON_INTEGERS.containsKey(op.name())
        || OTHERS.contains(op.name())
        || Comparison.of(op).isPresent();
  }

  static Optional<Attribute> fold(Op op, List<Optional<Attribute>> operands) {
    Type type = op.result(0).type().element();
    Optional<Attribute> scalar =
        switch (operands.size()) {
          case 1 -> operands.get(0).flatMap(tensor -> unary(op, tensor, type));
          case 2 -> {
            Optional<Attribute> left = operands.get(0).flatMap(Scalars::element);
            Optional<Attribute> right = operands.get(1).flatMap(Scalars::element);
            yield left.flatMap(a -> right.flatMap(b -> binary(op, a, b, type)));
          }
          default -> Optional.empty();
        };
    return scalar.map(result -> Scalars.tensor(result, type));
  }

  private static Optional<Attribute> unary(Op op, Attribute tensor, Type type) {
    Optional<Boolean> truth = Scalars.selector(tensor).map(number -> number.signum() != 0);
    Optional<Attribute> scalar = Scalars.element(tensor);
    Optional<BigInteger> integer = scalar.flatMap(TensorFolds::integer);
    return switch (op.name()) {
      case "tf.Squeeze" -> scalar;
      case "tf.ToBool" -> truth.map(Attribute::of);
      case "tf.LogicalNot" -> truth.map(value -> Attribute.of(!value));
      case "tf.Neg" -> integer.flatMap(number -> Scalars.ofInteger(number.negate(), type));
      case "tf.Cast" ->
          type.equals(Types.I1)
              ? truth.map(Attribute::of)
              : integer.flatMap(number -> Scalars.ofInteger(number, type));
      default -> Optional.empty();
    };
  }

  /** To TensorFlow, true is 1. */
  private static Optional<BigInteger> integer(Attribute scalar) {
    return Scalars.integer(scalar).map(n -> scalar instanceof Attribute.Bool ? n.negate() : n);
  }

  private static Optional<Attribute> binary(Op op, Attribute left, Attribute right, Type type) {
    if (left instanceof Attribute.Real a && right instanceof Attribute.Real b) {
      return onFloats(op, a.value(), b.value(), type);
    }
    return integer(left).flatMap(a -> integer(right).flatMap(b -> onIntegers(op, a, b, type)));
  }

  private static Optional<Attribute> onFloats(Op op, double a, double b, Type type) {
    Optional<Comparison> comparison = Comparison.of(op);
    if (comparison.isEmpty()) {
      return FloatFolds.fold(ON_FLOATS.getOrDefault(op.name(), ""), a, b)
          .flatMap(number -> Scalars.ofReal(number, type));
    }
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Optional.of(Attribute.of(op.is("tf.NotEqual")));
    }
    // Unlike Double.compare, == takes the two zeros for one number.
    return Optional.of(Attribute.of(comparison.get().holds(a == b ? 0 : Double.compare(a, b))));
  }

  private static Optional<Attribute> onIntegers(Op op, BigInteger a, BigInteger b, Type type) {
    Optional<Comparison> comparison = Comparison.of(op);
    if (comparison.isPresent()) {
      return Optional.of(Attribute.of(comparison.get().holds(a.compareTo(b))));
    }
    String kind = ON_INTEGERS.getOrDefault(op.name(), "");
    Optional<BigInteger> result =
        op.is("tf.FloorMod")
            ? IntegerFolds.divide(a, b, RoundingMode.FLOOR).map(q -> a.subtract(q.multiply(b)))
            : Width.of(type).flatMap(width -> IntegerFolds.fold(kind, 0, a, b, width));
    return result.flatMap(number -> Scalars.ofInteger(number, type));
  }
}
