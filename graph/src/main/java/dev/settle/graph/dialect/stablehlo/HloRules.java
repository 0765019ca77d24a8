package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Violation;

/** What the flows and the printers of ops with regions take for granted. */
final class HloRules {
  private HloRules() {}

  /** Returns {@code fromTable}, with the checks that the op needs besides. */
  static OpRule extend(OpRule fromTable, String opName) {
    OpRule own =
        switch (opName) {
          case "stablehlo.while" -> HloRules::whileLoop;
          case "stablehlo.if", "stablehlo.case" -> HloRules::choice;
          case "stablehlo.reduce", "stablehlo.reduce_window" -> op -> reduction(op, 0);
          case "stablehlo.scatter" -> op -> reduction(op, 1);
          case "stablehlo.all_reduce", "stablehlo.reduce_scatter", "stablehlo.collective_reduce" ->
              op -> body(op, 0, 2, 1);
          case "stablehlo.sort" -> op -> body(op, 0, 2 * op.operandCount(), 1);
          case "stablehlo.select_and_scatter" -> HloRules::selectAndScatter;
          case "stablehlo.map",
              "stablehlo.async_start",
              "chlo.scan",
              "sdy.named_computation",
              "sdy.manual_computation" ->
              op -> body(op, 0, op.operandCount(), op.resultCount());
          case "stablehlo.composite" -> fromTable.andSymbols(HloRules::composite);
          default -> null;
        };
    return own == null ? fromTable : fromTable.and(own);
  }

  private static void whileLoop(Op op) {
    int count = op.operandCount();
    Checks.number(op, "results", op.resultCount(), count);
    body(op, 0, count, 1);
    body(op, 1, count, count);
  }

  private static void choice(Op op) {
    if (op.regions().isEmpty()) {
      throw new Violation(op, "needs at least one branch");
    }
    for (int i = 0; i < op.regions().size(); i++) {
      body(op, i, 0, op.resultCount());
    }
  }

  /** Each result has two operands, and there are {@code others} besides. */
  private static void reduction(Op op, int others) {
    int count = op.resultCount();
    if (count == 0) {
      throw new Violation(op, "needs at least one result");
    }
    Checks.number(op, "operands", op.operandCount(), 2L * count + others);
    body(op, 0, 2 * count, count);
  }

  private static void selectAndScatter(Op op) {
    body(op, 0, 2, 1);
    body(op, 1, 2, 1);
  }

  private static void composite(Op op) {
    Func decomposition = FunctionChecks.callee(op, "decomposition");
    if (op.regions().isEmpty()) {
      Checks.number(op, "operands", op.operandCount(), decomposition.type().inputs().size());
      Checks.number(op, "results", op.resultCount(), decomposition.type().results().size());
    }
  }

  private static void body(Op op, int region, int arguments, int yielded) {
    Block block = Checks.singleBlock(op, region);
    Checks.number(op, "block arguments", block.arguments().size(), arguments);
    Op exit =
        block
            .last()
            .filter(last -> last.has(Trait.TERMINATOR) || !last.isRegistered())
            .orElseThrow(() -> new Violation(op, "needs a terminator in region " + region));
    Checks.number(exit, "operands", exit.operandCount(), yielded);
  }
}
