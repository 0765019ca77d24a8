package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.List;
import java.util.Optional;

/** The form of the three dialects' {@code constant}: a dictionary, then the value. */
final class ConstantSyntax {
  private static final String VALUE = "value";

  private ConstantSyntax() {}

  static void parse(OpParser parser) {
    if (parser.tokens().peek() == '(') {
      parseRetyped(parser);
      return;
    }
    parser.dictionary();
    parser.setResults(List.of(parser.constant(VALUE)));
  }

  /** A quantized constant has another type than its value, and is written as if in generic form. */
  private static void parseRetyped(OpParser parser) {
    Tokens in = parser.tokens();
    in.expect('(');
    in.expect(')');
    if (in.accept('<')) {
      parser.dictionary();
      in.expect('>');
    }
    parser.dictionary();
    parser.signature();
  }

  static boolean print(OpPrinter out, Op op) {
    Optional<Attribute> value = op.attributes().get(VALUE);
    Type type = op.result(0).type();
    boolean isTyped =
        value.flatMap(Attribute::valueType).equals(Optional.of(type))
            || Bodies.between("dense_resource<", value, "> : " + type).isPresent();
    if (isTyped) {
      out.add(op.name()).otherAttributes(op, VALUE).add(" ").attribute(op, VALUE);
    }
    return isTyped;
  }
}
