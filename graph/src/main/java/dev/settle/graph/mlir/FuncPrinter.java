package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.core.FuncDialect;
import java.util.List;
import java.util.Optional;

/** Prints the custom forms of the {@code builtin} and {@code func} dialects. */
final class FuncPrinter {
  private FuncPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter printer, Op op) {
    Output out = printer.out;
    switch (op.name()) {
      case OpGraph.MODULE -> module(printer, op);
      case FuncDialect.FUNC -> function(printer, new Func(op));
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
      case "builtin.unrealized_conversion_cast" -> {
        if (op.resultCount() == 0) {
          return false;
        }
        out.add(op.name()).optionalTypedValues(op.operands());
        out.add(" to ").typesOf(op.results()).otherAttributes(op);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Directly in a function, the dialect goes without saying. */
  private static Output name(Output out, Op op) {
    boolean inFunction = op.block().owner().is(FuncDialect.FUNC);
    return out.add(inFunction ? op.name().substring("func.".length()) : op.name());
  }

  private static void module(OpPrinter printer, Op op) {
    Output out = printer.out;
    boolean inModule = op.parent().map(parent -> parent.is(OpGraph.MODULE)).orElse(true);
    out.add(inModule ? "module" : op.name());
    Optional<String> name = op.attributes().text(Func.SYMBOL_NAME);
    if (name.isPresent()) {
      out.add(" ").add(new Attribute.Symbol(name.get())).keywordAttributes(op, Func.SYMBOL_NAME);
    } else {
      out.keywordAttributes(op);
    }
    out.add(" ");
    printer.body(op.region(0));
  }

  private static void function(OpPrinter printer, Func function) {
    Output out = printer.out;
    Op op = function.op();
    out.add("func.func ");
    op.attributes().text(Func.VISIBILITY).ifPresent(visibility -> out.add(visibility).add(" "));
    out.add(new Attribute.Symbol(function.name()));
    arguments(out, function);
    results(out, function);
    out.keywordAttributes(
        op,
        Func.SYMBOL_NAME,
        Func.VISIBILITY,
        Func.TYPE,
        Func.ARGUMENT_ATTRIBUTES,
        Func.RESULT_ATTRIBUTES);
    if (function.hasBody()) {
      out.add(" ");
      printer.body(op.region(0));
    }
  }

  private static void arguments(Output out, Func function) {
    List<Type> types = function.type().inputs().castToList();
    out.add("(");
    for (int i = 0; i < types.size(); i++) {
      out.add(i == 0 ? "" : ", ");
      if (function.hasBody()) {
        Value argument = function.entry().argument(i);
        out.parameter(argument).dictionary(function.argumentAttributes(i)).locationOf(argument);
      } else {
        out.type(types.get(i)).dictionary(function.argumentAttributes(i));
      }
    }
    out.add(")");
  }

  private static void results(Output out, Func function) {
    List<Type> types = function.type().results().castToList();
    if (types.size() == 1 && function.resultAttributes(0).isEmpty()) {
      out.arrow(types);
    } else if (!types.isEmpty()) {
      for (int i = 0; i < types.size(); i++) {
        out.add(i == 0 ? " -> (" : ", ")
            .type(types.get(i))
            .dictionary(function.resultAttributes(i));
      }
      out.add(")");
    }
  }
}
