package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.List;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** Prints the custom forms of the {@code scf} dialect. */
final class ScfPrinter {
  private ScfPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter printer, Op op) {
    Output out = printer.out;
    switch (op.name()) {
      case ScfReader.YIELD ->
          out.add(op.name()).otherAttributes(op).optionalTypedValues(op.operands());
      case "scf.condition" -> {
        out.add("scf.condition(").value(op.operand(0)).add(")").otherAttributes(op);
        out.optionalTypedValues(op.operands().subList(1, op.operandCount()));
      }
      case "scf.if" -> ifThenElse(printer, op);
      case "scf.for" -> forLoop(printer, op);
      case "scf.while" -> whileLoop(printer, op);
      case "scf.execute_region" -> {
        out.add(op.name());
        (op.resultCount() == 0 ? out : out.arrow(Builder.typesOf(op.results()))).add(" ");
        printer.body(op.region(0));
        out.otherAttributes(op);
      }
      case "scf.index_switch" -> indexSwitch(printer, op);
      default -> {
        return ParallelPrinter.print(printer, op);
      }
    }
    return true;
  }

  /** Adds {@code -> (A, B)}, unless the op has no results. */
  static Output resultTypes(Output out, Op op) {
    return op.resultCount() == 0 ? out : out.add(" -> (").typesOf(op.results()).add(")");
  }

  /** Adds {@code (%argument = %operand, ...)}. */
  static Output assignments(Output out, List<Value> arguments, List<Value> operands) {
    for (int i = 0; i < arguments.size(); i++) {
      out.add(i == 0 ? "(" : ", ").value(arguments.get(i)).add(" = ").value(operands.get(i));
    }
    return out.add(")");
  }

  private static void ifThenElse(OpPrinter printer, Op op) {
    Output out = printer.out;
    resultTypes(out.add("scf.if ").value(op.operand(0)), op).add(" ");
    printer.bodyWithImpliedEnd(op.region(0));
    if (!op.region(1).isEmpty()) {
      out.add(" else ");
      printer.bodyWithImpliedEnd(op.region(1));
    }
    out.otherAttributes(op);
  }

  private static void forLoop(OpPrinter printer, Op op) {
    Output out = printer.out;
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
    printer.bodyWithImpliedEnd(op.region(0));
    out.otherAttributes(op);
  }

  private static void whileLoop(OpPrinter printer, Op op) {
    Output out = printer.out;
    out.add(op.name());
    if (op.operandCount() > 0) {
      assignments(out.add(" "), op.region(0).entry().arguments(), op.operands());
    }
    out.add(" : ").signature(op.operands(), op.results()).add(" ");
    printer.body(op.region(0));
    out.add(" do ");
    printer.region(op.region(1));
    out.keywordAttributes(op);
  }

  private static void indexSwitch(OpPrinter printer, Op op) {
    Output out = printer.out;
    out.add("scf.index_switch ").value(op.operand(0)).otherAttributes(op, "cases");
    if (op.resultCount() > 0) {
      out.add(" -> ").typesOf(op.results());
    }
    ImmutableLongList cases =
        op.attributes().get("cases", Attribute.IntArray.class).orElseThrow().values();
    for (int i = 0; i < cases.size(); i++) {
      out.newLine().add("case ").add(cases.get(i)).add(" ");
      printer.body(op.region(i + 1));
    }
    out.newLine().add("default ");
    printer.body(op.region(0));
  }
}
