package dev.settle.graph.fold;

import static dev.settle.graph.fold.Identities.definedBy;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import java.math.BigInteger;
import java.util.Optional;

/** The identities that make an integer op constant although its operands vary. */
final class Cancellation {
  private static final BigInteger ALL_ONES = BigInteger.ONE.negate();

  private Cancellation() {}

  /** Returns the constant that {@code result} is because its operands undo each other. */
  static Optional<Attribute> of(IntegerOp operation, Value result) {
    Value a = result.owner().operand(0);
    Value b = result.owner().operand(1);
    if ((operation == IntegerOp.SUBTRACT || operation == IntegerOp.XOR)
        && Identities.areSame(a, b)) {
      return splat(BigInteger.ZERO, result);
    }
    return switch (operation) {
      case ADD -> {
        Optional<Attribute> first = minuend(a, b);
        yield first.isPresent() ? first : minuend(b, a);
      }
      case SUBTRACT -> beside(b, definedBy(a, IntegerOp.ADD)).or(() -> subtrahend(b, a));
      case XOR ->
          beside(b, definedBy(a, IntegerOp.XOR)).or(() -> beside(a, definedBy(b, IntegerOp.XOR)));
      case DIVIDE_SIGNED ->
          beside(b, definedBy(a, IntegerOp.MULTIPLY).filter(it -> Overflow.of(it).noSignedWrap()));
      case DIVIDE_UNSIGNED ->
          beside(
              b, definedBy(a, IntegerOp.MULTIPLY).filter(it -> Overflow.of(it).noUnsignedWrap()));
      case AND -> areComplements(a, b) ? splat(BigInteger.ZERO, result) : Optional.empty();
      case OR -> areComplements(a, b) ? splat(ALL_ONES, result) : Optional.empty();
      default -> Optional.empty();
    };
  }

  /** Returns the literal {@code k} if {@code difference} is {@code k - subtrahend}. */
  private static Optional<Attribute> minuend(Value difference, Value subtrahend) {
    Optional<Op> op = definedBy(difference, IntegerOp.SUBTRACT);
    return op.isPresent() && op.get().operand(1) == subtrahend
        ? literal(op.get().operand(0))
        : Optional.empty();
  }

  /** Returns the literal {@code k} if {@code difference} is {@code minuend - k}. */
  private static Optional<Attribute> subtrahend(Value difference, Value minuend) {
    return definedBy(difference, IntegerOp.SUBTRACT)
        .filter(op -> op.operand(0) == minuend)
        .flatMap(op -> literal(op.operand(1)));
  }

  /** Returns the literal that is the other operand of an op that takes {@code operand}. */
  private static Optional<Attribute> beside(Value operand, Optional<Op> taker) {
    return taker
        .filter(op -> op.operands().contains(operand))
        .flatMap(op -> literal(op.operand(op.operand(0) == operand ? 1 : 0)));
  }

  private static boolean areComplements(Value a, Value b) {
    return beside(a, definedBy(b, IntegerOp.XOR))
        .or(() -> beside(b, definedBy(a, IntegerOp.XOR)))
        .flatMap(DenseElements::splatValue)
        .flatMap(Scalars::integer)
        .equals(Optional.of(ALL_ONES));
  }

  private static Optional<Attribute> literal(Value value) {
    return Folds.literal(value).filter(it -> it.valueType().equals(Optional.of(value.type())));
  }

  private static Optional<Attribute> splat(BigInteger number, Value result) {
    return Scalars.ofInteger(number, ShapedType.elementOf(result.type()))
        .flatMap(scalar -> DenseElements.splat(scalar, result.type()));
  }
}
