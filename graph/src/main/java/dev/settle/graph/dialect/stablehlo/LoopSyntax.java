package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.OpDefinition;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms of {@code stablehlo.while} and {@code chlo.scan}. */
final class LoopSyntax {
  private static final String DIMENSION = "dimension";
  private static final String RESULT_SEGMENTS = "resultSegmentSizes";

  private LoopSyntax() {}

  /** Each name in the parentheses stands for an argument of both regions. */
  static void parseWhile(OpParser parser) {
    Tokens in = parser.tokens();
    List<OpParser.Parameter> state = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      state.add(parser.parameter());
      in.expect('=');
      parser.operand();
    }
    if (!state.isEmpty()) {
      in.expect(':');
      List<Type> types = parser.types();
      parser.typeOperands(types);
      parser.setResults(types);
      for (int i = 0; i < types.size(); i++) {
        state.set(i, state.get(i).withType(types.get(i)));
      }
    }
    parser.keywordDictionary();
    in.expect("cond");
    parser.region(state);
    in.expect("do");
    parser.region(state);
  }

  static boolean printWhile(OpPrinter out, Op op) {
    List<Type> types = Builder.typesOf(op.operands());
    List<Value> tested = op.region(0).entry().arguments();
    List<Value> stepped = op.region(1).entry().arguments();
    if (!Stream.of(op.results(), tested, stepped).map(Builder::typesOf).allMatch(types::equals)) {
      return false;
    }
    out.add(op.name()).add("(");
    out.commas(
        tested, argument -> out.value(argument).add(" = ").value(op.operand(argument.index())));
    out.add(types.isEmpty() ? ")" : ") : ").typesOf(op.operands()).keywordAttributes(op);
    out.newLine().add("cond ").body(op.region(0)).add(" do ").body(op.region(1));
    return true;
  }

  static void parseScan(OpParser parser) {
    Tokens in = parser.tokens();
    parser.parenthesizedOperands();
    int inputs = parser.operandCount();
    in.expect("inits");
    parser.parenthesizedOperands();
    int carried = parser.operandCount() - inputs;
    in.expect(DIMENSION);
    in.expect('=');
    parser.set(DIMENSION, Attribute.of(Numbers.read(parser), Types.I64));
    parser.keywordDictionary();
    parser.region();
    in.expect(':');
    Type.Signature signature = parser.functionType();
    if (signature.results().size() < carried) {
      throw parser.error("'chlo.scan' needs a result for each of its inits");
    }
    parser.typeOperands(signature.inputs().castToList());
    parser.setResults(signature.results().castToList());
    parser.set(Segments.OPERANDS, Segments.of(inputs, carried));
    parser.set(RESULT_SEGMENTS, Segments.of(signature.results().size() - carried, carried));
  }

  static boolean printScan(OpPrinter out, Op op) {
    OpDefinition definition = OdsDialect.definitionOf(op);
    List<Value> initial = definition.operands(op, "inits");
    Optional<Attribute.Int> dimension =
        op.attributes()
            .get(DIMENSION, Attribute.Int.class)
            .filter(number -> number.type().equals(Types.I64));
    if (dimension.isEmpty() || definition.results(op, "carries").size() != initial.size()) {
      return false;
    }
    out.add("chlo.scan(")
        .values(definition.operands(op, "inputs"))
        .add(") inits (")
        .values(initial);
    out.add(") dimension=").add(dimension.get().value());
    out.keywordAttributes(op, DIMENSION, Segments.OPERANDS, RESULT_SEGMENTS);
    out.add(" ").region(op.region(0)).add(" : ").signature(op.operands(), op.results());
    return true;
  }
}
