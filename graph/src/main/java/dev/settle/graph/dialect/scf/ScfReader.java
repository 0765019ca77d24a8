package dev.settle.graph.dialect.scf;

import static dev.settle.graph.dialect.scf.LoopSyntax.assignments;
import static dev.settle.graph.dialect.scf.LoopSyntax.typed;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Reads the custom forms of {@code scf} that MLIR writes by hand. */
final class ScfReader {
  static final String YIELD = "scf.yield";

  private ScfReader() {}

  /** Reads what follows the op's name. Returns false if the op has an assembly format. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case "scf.if" -> {
        parser.operand(Types.I1);
        LoopSyntax.thenAndElse(parser, YIELD);
      }
      case "scf.for" -> forLoop(parser);
      case "scf.while" -> whileLoop(parser);
      case "scf.execute_region" -> executeRegion(parser);
      case "scf.parallel" -> ParallelSyntax.readParallel(parser);
      case "scf.forall" -> ParallelSyntax.readForAll(parser);
      case ParallelSyntax.IN_PARALLEL -> ParallelSyntax.readInParallel(parser);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void forLoop(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept("unsigned")) {
      parser.set("unsignedCmp", Attribute.Unit.PRESENT);
    }
    Parameter counter = parser.located(parser.parameter());
    in.expect('=');
    parser.operand();
    in.expect("to");
    parser.operand();
    in.expect("step");
    parser.operand();
    List<Parameter> carried = List.of();
    List<Type> results = List.of();
    if (in.accept("iter_args")) {
      carried = assignments(parser);
      if (!in.isAt("->")) {
        throw in.expected("'->'");
      }
      results = parser.arrowTypes();
    }
    parser.setResults(results);
    Type type = in.accept(':') ? parser.type() : Types.INDEX;
    List.of(type, type, type).forEach(parser::typeNext);
    List<Parameter> parameters = new ArrayList<>(List.of(counter.withType(type)));
    parameters.addAll(typed(parser, carried, results));
    parser.terminate(parser.region(parameters), YIELD);
    parser.dictionary();
  }

  private static void whileLoop(OpParser parser) {
    List<Parameter> carried = parser.tokens().peek() == '(' ? assignments(parser) : List.of();
    parser.tokens().expect(':');
    Type.Signature signature = parser.functionType();
    parser.setResults(signature.results().castToList());
    parser.region(typed(parser, carried, signature.inputs().castToList()));
    parser.tokens().expect("do");
    parser.region();
    parser.keywordDictionary();
  }

  private static void executeRegion(OpParser parser) {
    parser.setResults(parser.arrowTypes());
    if (parser.tokens().accept("no_inline")) {
      parser.set("no_inline", Attribute.Unit.PRESENT);
    }
    parser.region();
    parser.dictionary();
  }
}
