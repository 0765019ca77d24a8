package dev.settle.graph.dialect.core;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.type;
import static dev.settle.graph.verify.Checks.types;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import java.util.Optional;

/** What the ops of {@code func} must meet. */
final class FuncRules {

  private FuncRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case FuncDialect.FUNC -> Shape.of(NONE, NONE).regions(ONE).and(FunctionChecks::function);
          case FuncDialect.RETURN ->
              Shape.of(ANY, NONE).within(FuncDialect.FUNC).and(FunctionChecks::returned);
          case FuncDialect.CALL ->
              Shape.of(ANY, ANY)
                  .and(op -> attribute(op, "callee", Attribute.Symbol.class))
                  .andSymbols(op -> FunctionChecks.call(op, "callee"));
          case "func.call_indirect" -> Shape.of(atLeast(1), ANY).and(FuncRules::indirectCall);
          case "func.constant" ->
              Shape.of(NONE, ONE)
                  .and(op -> attribute(op, "value", Attribute.Symbol.class))
                  .andSymbols(FuncRules::constant);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  private static void indirectCall(Op op) {
    Type callee = Type.function(types(op.operands(), 1), types(op.results(), 0));
    type(op, "its callee", op.operand(0).type(), callee);
  }

  private static void constant(Op op) {
    type(op, "its result", op.result(0).type(), FunctionChecks.callee(op, "value").type());
  }
}
