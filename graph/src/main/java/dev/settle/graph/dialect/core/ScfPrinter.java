package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** Prints the custom forms of the {@code scf} dialect. */
final class ScfPrinter {
  private ScfPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    switch (op.name()) {
      case ScfReader.YIELD ->
          out.add(op.name()).otherAttributes(op).optionalTypedValues(op.operands());
      case "scf.condition" -> {
        out.add("scf.condition(").value(op.operand(0)).add(")").otherAttributes(op);
        out.optionalTypedValues(op.operands().subList(1, op.operandCount()));
      }
      case "scf.if" -> ifThenElse(out, op);
      case "scf.for" -> forLoop(out, op);
      case "scf.while" -> whileLoop(out, op);
      case "scf.execute_region" -> {
        out.add(op.name());
        (op.resultCount() == 0 ? out : out.arrow(Builder.typesOf(op.results()))).add(" ");
        out.body(op.region(0));
        out.otherAttributes(op);
      }
      case "scf.index_switch" -> indexSwitch(out, op);
      default -> {
        return ParallelPrinter.print(out, op);
      }
    }
    return true;
  }

  /** Adds {@code -> (A, B)}, unless the op has no results. */
  static OpPrinter resultTypes(OpPrinter out, Op op) {
    return op.resultCount() == 0 ? out : out.add(" -> (").typesOf(op.results()).add(")");
  }

  /** Adds {@code (%argument = %operand, ...)}. */
  static OpPrinter assignments(OpPrinter out, List<Value> arguments, List<Value> operands) {
    for (int i = 0; i < arguments.size(); i++) {
      out.add(i == 0 ? "(" : ", ").value(arguments.get(i)).add(" = ").value(operands.get(i));
    }
    return out.add(")");
  }

  private static void ifThenElse(OpPrinter out, Op op) {
    resultTypes(out.add("scf.if ").value(op.operand(0)), op).add(" ");
    out.bodyWithImpliedEnd(op.region(0));
    if (!op.region(1).isEmpty()) {
      out.add(" else ");
      out.bodyWithImpliedEnd(op.region(1));
    }
    out.otherAttributes(op);
  }

  private static void forLoop(OpPrinter out, Op op) {
    List<Value> arguments = op.region(0).entry().arguments();
    out.add("scf.for ").value(arguments.get(0)).add(" = ").value(op.operand(0));
    out.add(" to ").value(op.operand(1)).add(" step ").value(op.operand(2));
    if (op.resultCount() > 0) {
      List<Value> initial = op.operands().subList(3, op.operandCount());
      assignments(out.add(" iter_args"), arguments.subList(1, arguments.size()), initial);
      resultTypes(out, op);
    }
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
      assignments(out.add(" "), op.region(0).entry().arguments(), op.operands());
    }
    out.add(" : ").signature(op.operands(), op.results()).add(" ");
    out.body(op.region(0));
    out.add(" do ");
    out.region(op.region(1));
    out.keywordAttributes(op);
  }

  private static void indexSwitch(OpPrinter out, Op op) {
    out.add("scf.index_switch ").value(op.operand(0)).otherAttributes(op, "cases");
    if (op.resultCount() > 0) {
      out.add(" -> ").typesOf(op.results());
    }
    ImmutableLongList cases =
        op.attributes().get("cases", Attribute.IntArray.class).orElseThrow().values();
    for (int i = 0; i < cases.size(); i++) {
      out.newLine().add("case ").add(cases.get(i)).add(" ");
      out.body(op.region(i + 1));
    }
    out.newLine().add("default ");
    out.body(op.region(0));
  }
}
