package dev.settle.graph.dialect.tflite;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.ArrayList;
import java.util.List;

/** The custom forms of the {@code tfl} dialect. */
final class TflSyntax {
  private TflSyntax() {}

  static boolean read(OpParser parser) {
    if (TflOps.BINARY.contains(parser.name())) {
      readBinary(parser);
      return true;
    }
    if (parser.name().equals(TflDialect.CONTROL_NODE)) {
      readControlNode(parser);
      return true;
    }
    return false;
  }

  /** Reads {@code %a, %b {...} : T} or {@code (%a, %b) <{...}> {...} : (A, B) -> R}. */
  private static void readBinary(OpParser parser) {
    if (parser.tokens().peek() == '(') {
      parser.parenthesizedOperands();
      if (parser.tokens().accept('<')) {
        parser.dictionary();
        parser.tokens().expect('>');
      }
      parser.dictionary();
      parser.signature();
      return;
    }
    parser.operands();
    parser.dictionary();
    Type type = parser.colonType();
    parser.typeRest(type);
    parser.setResults(List.of(type));
  }

  /** Reads {@code (%control) controls "op"...}, or the same with a region in place of the op. */
  private static void readControlNode(OpParser parser) {
    if (parser.tokens().peek() == '(') {
      parser.parenthesizedOperands();
      parser.typeRest(TflDialect.CONTROL);
    }
    Op exit =
        parser.tokens().accept("controls")
            ? parser.wrappedOp(TflDialect.YIELD)
            : parser.terminate(parser.region(), TflDialect.YIELD);
    List<Type> results = new ArrayList<>(Builder.typesOf(exit.operands()));
    results.add(TflDialect.CONTROL);
    parser.setResults(results);
    parser.dictionary();
  }

  static boolean print(OpPrinter out, Op op) {
    if (!TflOps.BINARY.contains(op.name())) {
      return false;
    }
    Type type = op.result(0).type();
    out.add(op.name());
    if (op.operands().stream().allMatch(operand -> operand.type().equals(type))) {
      out.add(" ").values(op.operands()).otherAttributes(op).add(" : ").type(type);
    } else {
      out.add("(").values(op.operands()).add(")").otherAttributes(op);
      out.add(" : ").signature(op.operands(), op.results());
    }
    return true;
  }
}
