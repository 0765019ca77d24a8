package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import java.math.BigInteger;
import java.util.Optional;

/**
 * The algebraic identities of integer ops: those that give back an operand, as {@code x + 0} and
 * {@code x & x} do, and those that give a constant although the operands vary, as {@code x - x}
 * does.
 */
final class Identities {
  private static final BigInteger ALL_ONES = BigInteger.ONE.negate();

  private Identities() {}

  /** Returns the constant that {@code result} is because its operands undo each other. */
  static Optional<Attribute> cancelled(IntegerOp operation, Value result) {
    Value a = result.owner().operand(0);
    Value b = result.owner().operand(1);
    if ((operation == IntegerOp.SUBTRACT || operation == IntegerOp.XOR) && areSame(a, b)) {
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

  /** Returns whether two values are one, or are so but for such an op. */
  static boolean areSame(Value a, Value b) {
    Value sourceOfA = source(a);
    Value sourceOfB = source(b);
    return a == b || a == sourceOfB || sourceOfA == b || sourceOfA == sourceOfB;
  }

  /** Returns the index of the operand that {@code op} gives back, if it does so. */
  static Optional<Integer> keptOperand(IntegerOp operation, Op op) {
    if (operation.isIdempotent()) {
      for (int side = 0; side < 2; side++) {
        if (hasTaken(op.operand(side), operation, op.operand(1 - side))) {
          return Optional.of(side);
        }
      }
    }
    return keepsLeft(operation, op) ? Optional.of(0) : Optional.empty();
  }

  /** Returns the op that computes {@code value}, if it is of that kind. */
  static Optional<Op> definedBy(Value value, IntegerOp operation) {
    boolean isOfKind = operationOf(value).orElse(null) == operation;
    return isOfKind ? Optional.of(value.owner()) : Optional.empty();
  }

  /** Returns what the op that computes {@code value} does to its two operands. */
  static Optional<IntegerOp> operationOf(Value value) {
    Optional<Fold> fold = Folds.defining(value);
    return fold.isPresent() && value.owner().operandCount() == 2 && !Folds.isFed(value)
        ? fold.get().operation()
        : Optional.empty();
  }

  private static boolean hasTaken(Value earlier, IntegerOp operation, Value operand) {
    return definedBy(earlier, operation).filter(op -> op.operands().contains(operand)).isPresent();
  }

  private static Value source(Value value) {
    Optional<IntegerOp> operation = operationOf(value);
    boolean isCopy = operation.isPresent() && keepsLeft(operation.get(), value.owner());
    return isCopy && value.owner().operand(0).type().equals(value.type())
        ? value.owner().operand(0)
        : value;
  }

  private static boolean keepsLeft(IntegerOp operation, Op op) {
    if (op.operand(0) == op.operand(1)) {
      return operation.isIdempotent();
    }
    Optional<Attribute> literal = Folds.literal(op.operand(1));
    Optional<Width> width = Width.ofElements(op.operand(1).type());
    if (literal.isEmpty() || width.isEmpty()) {
      return false;
    }
    Optional<BigInteger> right = Scalars.integerIn(DenseElements.splatValue(literal.get()));
    return right.isPresent() && operation.neutral(width.get()).equals(right);
  }
}
