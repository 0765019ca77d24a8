package dev.settle.graph.dialect.core;

import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.List;

/** Reads the custom forms of the {@code func} dialect. */
final class FuncReader {
  private FuncReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case FuncDialect.FUNC -> FunctionSyntax.parse(parser);
      case FuncDialect.RETURN -> {
        parser.dictionary();
        parser.typedOperands();
      }
      case "func.call" -> {
        parser.set("callee", parser.symbol());
        parser.parenthesizedOperands();
        parser.dictionary();
        parser.signature();
      }
      case "func.call_indirect" -> indirectCall(parser);
      case "func.constant" -> {
        parser.dictionary();
        parser.set("value", parser.symbol());
        parser.setResults(List.of(parser.colonType()));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void indirectCall(OpParser parser) {
    parser.operand();
    parser.parenthesizedOperands();
    parser.dictionary();
    parser.tokens().expect(':');
    Type.Signature callee = parser.functionType();
    parser.typeNext(callee);
    parser.typeOperands(callee.inputs().castToList());
    parser.setResults(callee.results().castToList());
  }
}
