package dev.settle.graph.dialect.core;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpPrinter;

/** Prints the custom forms of the {@code func} dialect. */
final class FuncPrinter {
  private FuncPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    switch (op.name()) {
      case FuncDialect.FUNC -> FunctionSyntax.print(out, new Func(op));
      case FuncDialect.RETURN ->
          name(out, op).otherAttributes(op).optionalTypedValues(op.operands());
      case "func.call" -> {
        name(out, op).add(" ").attribute(op, "callee").add("(").values(op.operands()).add(")");
        out.otherAttributes(op, "callee").add(" : ").signature(op.operands(), op.results());
      }
      case "func.call_indirect" -> {
        name(out, op).add(" ").value(op.operand(0));
        out.add("(").values(op.operands().subList(1, op.operandCount())).add(")");
        out.otherAttributes(op).add(" : ").type(op.operand(0).type());
      }
      case "func.constant" -> {
        name(out, op).otherAttributes(op, "value").add(" ").attribute(op, "value");
        out.add(" : ").type(op.result(0).type());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Directly in a function, the dialect goes without saying. */
  private static OpPrinter name(OpPrinter out, Op op) {
    boolean inFunction = op.block().owner().is(FuncDialect.FUNC);
    return out.add(inFunction ? op.name().substring("func.".length()) : op.name());
  }
}
