package dev.settle.graph.dialect.core;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.type;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.Violation;

/** What the ops of {@code arith} must meet, besides their arity. */
final class ArithRules {
  private static final int INTEGER_PREDICATES = 10;
  private static final int FLOAT_PREDICATES = 16;

  private ArithRules() {}

  static void check(Op op) {
    number(
        op,
        "control edges",
        op.operandCount() + op.resultCount() - Checks.dataOperands(op) - Checks.dataResults(op),
        0);
    Type result = op.result(0).type();
    switch (op.name()) {
      case "arith.constant" ->
          attribute(op, "value", Attribute.class)
              .valueType()
              .ifPresent(given -> type(op, "its result", result, given));
      case "arith.cmpi" -> comparison(op, INTEGER_PREDICATES);
      case "arith.cmpf" -> comparison(op, FLOAT_PREDICATES);
      case "arith.scaling_extf", "arith.scaling_truncf" -> {}
      default -> {
        // A cast has one operand, of any type. Otherwise the last two are like the result.
        for (int i = op.operandCount() - 2; i >= 0 && i < op.operandCount(); i++) {
          type(op, "an operand", op.operand(i).type(), result);
        }
      }
    }
  }

  private static void comparison(Op op, int predicates) {
    type(op, "an operand", op.operand(1).type(), op.operand(0).type());
    long predicate = attribute(op, "predicate", Attribute.Int.class).value().longValue();
    if (predicate < 0 || predicate >= predicates) {
      throw new Violation(op, "has no predicate " + predicate);
    }
  }
}
