package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.StringJoiner;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Reads the custom forms of the {@code cf} dialect. */
final class CfReader {
  private CfReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case "cf.assert" -> {
        parser.operand(Types.I1);
        parser.tokens().expect(',');
        parser.set("msg", parser.text());
      }
      case "cf.br" -> target(parser);
      case "cf.cond_br" -> conditionalBranch(parser);
      case "cf.switch" -> switchBranch(parser);
      default -> {
        return false;
      }
    }
    parser.dictionary();
    return true;
  }

  /** Reads {@code ^block(%a : T)}, and returns how many operands it passes. */
  private static int target(OpParser parser) {
    int before = parser.operandCount();
    parser.successor();
    if (parser.tokens().accept('(')) {
      parser.typedOperands();
      parser.tokens().expect(')');
    }
    return parser.operandCount() - before;
  }

  private static void conditionalBranch(OpParser parser) {
    Tokens in = parser.tokens();
    parser.operand(Types.I1);
    if (in.accept("weights")) {
      in.expect('(');
      LongArrayList weights = new LongArrayList();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        weights.add(parser.integer(Types.I32).longValue());
      }
      in.expect(')');
      parser.set("branch_weights", new Attribute.IntArray(Types.I32, weights.toImmutable()));
    }
    in.expect(',');
    int ifTrue = target(parser);
    in.expect(',');
    parser.set(Segments.OPERANDS, Segments.of(1, ifTrue, target(parser)));
  }

  private static void switchBranch(OpParser parser) {
    Tokens in = parser.tokens();
    parser.operand();
    Type type = parser.colonType();
    parser.typeRest(type);
    in.expect(',');
    in.expect('[');
    in.expect("default");
    in.expect(':');
    int byDefault = target(parser);
    StringJoiner values = new StringJoiner(", ", "[", "]");
    LongArrayList sizes = new LongArrayList();
    while (in.continues(']')) {
      values.add(parser.integer(type).toString());
      in.expect(':');
      sizes.add(target(parser));
    }
    if (sizes.notEmpty()) {
      Type vector = new Type.Named("vector<" + sizes.size() + "x" + type + ">");
      parser.set("case_values", new Attribute.Dense(values.toString(), vector));
    }
    parser.set(CfRules.CASE_SEGMENTS, Segments.of(sizes.toArray()));
    parser.set(Segments.OPERANDS, Segments.of(1, byDefault, sizes.sum()));
  }
}
