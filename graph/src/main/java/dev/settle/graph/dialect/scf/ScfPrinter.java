package dev.settle.graph.dialect.scf;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;

/** Prints the custom forms of {@code scf} that MLIR writes by hand. */
final class ScfPrinter {
  private ScfPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    switch (op.name()) {
      case "scf.if" ->
          LoopSyntax.printThenAndElse(out.add("scf.if ").value(op.operand(0)), op)
              .otherAttributes(op);
      case "scf.for" -> forLoop(out, op);
      case "scf.while" -> whileLoop(out, op);
      case "scf.execute_region" -> {
        out.add(op.name());
        (op.resultCount() == 0 ? out : out.arrow(Builder.typesOf(op.results()))).add(" ");
        out.body(op.region(0));
        out.otherAttributes(op);
      }
      case "scf.parallel", "scf.forall" -> ParallelSyntax.print(out, op);
      case ParallelSyntax.IN_PARALLEL ->
          out.add(op.name()).add(" ").region(op.region(0)).otherAttributes(op);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void forLoop(OpPrinter out, Op op) {
    List<Value> arguments = op.region(0).entry().arguments();
    out.add("scf.for ").value(arguments.get(0)).add(" = ").value(op.operand(0));
    out.add(" to ").value(op.operand(1)).add(" step ").value(op.operand(2));
    LoopSyntax.printCarried(out, " iter_args", op);
    if (!op.operand(0).type().equals(Types.INDEX)) {
      out.add(" : ").type(op.operand(0).type());
    }
    out.add(" ");
    out.bodyWithImpliedEnd(op.region(0));
    out.otherAttributes(op);
  }

  private static void whileLoop(OpPrinter out, Op op) {
    out.add(op.name());
    if (op.operandCount() > 0) {
      LoopSyntax.printAssignments(out.add(" "), op.region(0).entry().arguments(), op.operands());
    }
    out.add(" : ").signature(op.operands(), op.results()).add(" ");
    out.body(op.region(0));
    out.add(" do ");
    out.region(op.region(1));
    out.keywordAttributes(op);
  }
}
