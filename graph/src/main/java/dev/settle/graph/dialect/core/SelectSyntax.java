package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;

/** The form of {@code arith.select}, which has the type of its condition unless that is i1. */
final class SelectSyntax {
  private SelectSyntax() {}

  static void parse(OpParser parser) {
    parser.operand();
    for (int i = 0; i < 2; i++) {
      parser.tokens().expect(',');
      parser.operand();
    }
    parser.dictionary();
    Type first = parser.colonType();
    boolean hasConditionType = parser.tokens().accept(',');
    Type type = hasConditionType ? parser.type() : first;
    parser.typeNext(hasConditionType ? first : Types.I1);
    parser.typeRest(type);
    parser.setResults(List.of(type));
  }

  static void print(OpPrinter out, Op op) {
    out.add(op.name()).add(" ").values(op.operands()).otherAttributes(op).add(" : ");
    if (!op.operand(0).type().equals(Types.I1)) {
      out.type(op.operand(0).type()).add(", ");
    }
    out.typesOf(op.results());
  }
}
