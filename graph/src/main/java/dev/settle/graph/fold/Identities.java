package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.math.BigInteger;
import java.util.Optional;

/** Finds the integer ops that only give back an operand, as {@code x + 0} and {@code x & x} do. */
final class Identities {
  private Identities() {}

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
