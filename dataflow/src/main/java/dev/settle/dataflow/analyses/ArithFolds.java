package dev.settle.dataflow.analyses;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * Folds the scalar ops of MLIR's {@code arith} dialect. An empty operand or result is one that is
 * not constant.
 */
final class ArithFolds {
  private ArithFolds() {}

  static Optional<Attribute> fold(Op op, int output, List<Optional<Attribute>> operands) {
    String kind = op.name().substring("arith.".length());
    Type type = op.result(output).type();
    return switch (operands.size()) {
      case 1 -> operands.get(0).flatMap(value -> cast(kind, value, op.operand(0).type(), type));
      case 2 ->
          Width.of(op.operand(0).type()).isPresent()
              ? onIntegers(op, kind, output, operands).flatMap(n -> Scalars.ofInteger(n, type))
              : onFloats(op, kind, operands);
      case 3 -> kind.equals("select") ? select(op, operands) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<BigInteger> onIntegers(
      Op op, String kind, int output, List<Optional<Attribute>> operands) {
    Width width = Width.of(op.operand(0).type()).orElseThrow();
    Optional<Comparison> comparison = Comparison.of(op);
    if (op.operand(0) == op.operand(1)) {
      if (comparison.isPresent()) {
        return Optional.of(bit(comparison.get().ifEqual()));
      }
      if (kind.equals("subi") || kind.equals("xori")) {
        return Optional.of(ZERO);
      }
    }
    Optional<BigInteger> left = operands.get(0).flatMap(Scalars::integer);
    Optional<BigInteger> right = operands.get(1).flatMap(Scalars::integer);
    Optional<BigInteger> absorbed =
        right.flatMap(b -> IntegerFolds.absorbed(kind, output, b, width));
    if (absorbed.isPresent() || left.isEmpty() || right.isEmpty()) {
      return absorbed;
    }
    if (comparison.isPresent()) {
      return Optional.of(bit(comparison.get().holds(left.get(), right.get(), width)));
    }
    return IntegerFolds.fold(kind, output, left.get(), right.get(), width);
  }

  private static BigInteger bit(boolean truth) {
    return truth ? ONE : ZERO;
  }

  private static Optional<Attribute> onFloats(
      Op op, String kind, List<Optional<Attribute>> operands) {
    Optional<Double> left = operands.get(0).flatMap(Scalars::real);
    Optional<Double> right = operands.get(1).flatMap(Scalars::real);
    if (kind.equals("cmpf")) {
      // A NaN on one side decides a comparison, whatever is on the other.
      Optional<Double> nan = left.filter(a -> a.isNaN()).or(() -> right.filter(b -> b.isNaN()));
      long predicate = op.attributes().integer("predicate").orElse(-1);
      return nan.or(() -> left)
          .flatMap(a -> nan.or(() -> right).flatMap(b -> FloatFolds.compare(predicate, a, b)))
          .map(Attribute::of);
    }
    return left.flatMap(a -> right.flatMap(b -> FloatFolds.fold(kind, a, b)))
        .flatMap(number -> Scalars.ofReal(number, op.result(0).type()));
  }

  private static Optional<Attribute> select(Op op, List<Optional<Attribute>> operands) {
    if (op.operand(1) == op.operand(2)) {
      return operands.get(1);
    }
    // If the arms are tested for equality, the one chosen where they differ is right either way.
    Op test = op.operand(0).owner();
    Optional<Comparison> equality = Comparison.of(test).filter(Comparison::isEquality);
    if (equality.isPresent() && test.operands().containsAll(op.operands().subList(1, 3))) {
      return operands.get(equality.get().ifEqual() ? 2 : 1);
    }
    Optional<BigInteger> condition = operands.get(0).flatMap(Scalars::integer);
    return condition.flatMap(truth -> operands.get(truth.signum() == 0 ? 2 : 1));
  }

  private static Optional<Attribute> cast(String kind, Attribute value, Type from, Type to) {
    Optional<BigInteger> signed = Scalars.integer(value);
    Optional<BigInteger> unsigned = Width.of(from).flatMap(width -> signed.map(width::unsigned));
    Optional<Double> real = Scalars.real(value);
    Optional<FloatFormat> format = FloatFormat.of(to);
    return switch (kind) {
      case "extsi", "trunci", "index_cast" -> signed.flatMap(n -> Scalars.ofInteger(n, to));
      case "extui", "index_castui" -> unsigned.flatMap(n -> Scalars.ofInteger(n, to));
      case "sitofp", "uitofp" ->
          (kind.equals("sitofp") ? signed : unsigned)
              .flatMap(n -> format.flatMap(f -> Scalars.ofReal(f.round(n), to)));
      case "fptosi", "fptoui" ->
          real.flatMap(x -> FloatFolds.toInteger(x, to, kind.equals("fptosi")));
      case "negf" -> real.flatMap(x -> Scalars.ofReal(-x, to));
      // MLIR leaves a cast that would round to whoever runs it.
      case "extf", "truncf" ->
          real.filter(x -> format.isPresent() && x.equals(format.get().round(x)))
              .flatMap(x -> Scalars.ofReal(x, to));
      case "bitcast" ->
          signed.or(() -> real.flatMap(x -> bitsOf(x, from))).flatMap(bits -> ofBits(bits, to));
      default -> Optional.empty();
    };
  }

  private static Optional<BigInteger> bitsOf(double number, Type type) {
    return FloatFormat.of(type).map(format -> BigInteger.valueOf(format.toBits(number)));
  }

  private static Optional<Attribute> ofBits(BigInteger bits, Type type) {
    return FloatFormat.of(type)
        .flatMap(format -> Scalars.ofReal(format.fromBits(bits.longValue()), type))
        .or(() -> Scalars.ofInteger(bits, type));
  }
}
