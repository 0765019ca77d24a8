package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.Optional;

/** Reads and prints the custom forms of the {@code builtin} dialect. */
final class BuiltinForms {
  private BuiltinForms() {}

  static void module(OpParser parser) {
    if (parser.tokens().peek() == '@') {
      parser.set(Func.SYMBOL_NAME, Text.of(parser.symbolName()));
    }
    parser.keywordDictionary();
    Region body = parser.region();
    if (body.isEmpty()) {
      body.addBlock();
    }
  }

  static void cast(OpParser parser) {
    parser.typedOperands();
    parser.tokens().expect("to");
    parser.setResults(parser.types());
    parser.dictionary();
  }

  static void printModule(OpPrinter out, Op op) {
    boolean inModule = op.parent().map(parent -> parent.is(OpGraph.MODULE)).orElse(true);
    out.add(inModule ? "module" : op.name());
    Optional<String> name = op.attributes().text(Func.SYMBOL_NAME);
    if (name.isPresent()) {
      out.add(" ").add(new Attribute.Symbol(name.get())).keywordAttributes(op, Func.SYMBOL_NAME);
    } else {
      out.keywordAttributes(op);
    }
    out.add(" ");
    out.body(op.region(0));
  }

  static void printCast(OpPrinter out, Op op) {
    out.add(op.name()).optionalTypedValues(op.operands());
    out.add(" to ").typesOf(op.results()).otherAttributes(op);
  }
}
