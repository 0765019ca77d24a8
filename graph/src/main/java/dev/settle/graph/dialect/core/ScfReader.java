package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Reads the custom forms of the {@code scf} dialect. */
final class ScfReader {
  static final String YIELD = "scf.yield";
  static final String REDUCE = "scf.reduce";
  static final String IN_PARALLEL = "scf.forall.in_parallel";

  /** Stands in a list of bounds for one that is an operand. */
  static final long DYNAMIC = Long.MIN_VALUE;

  private ScfReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case YIELD -> {
        parser.dictionary();
        parser.typedOperands();
      }
      case "scf.condition" -> condition(parser);
      case "scf.if" -> ifThenElse(parser);
      case "scf.for" -> forLoop(parser);
      case "scf.while" -> whileLoop(parser);
      case "scf.execute_region" -> executeRegion(parser);
      case "scf.index_switch" -> indexSwitch(parser);
      case "scf.parallel" -> parallel(parser);
      case REDUCE -> reduce(parser);
      case "scf.reduce.return" -> {
        parser.operand();
        parser.dictionary();
        parser.typeRest(parser.colonType());
      }
      case "scf.forall" -> forAll(parser);
      case IN_PARALLEL -> {
        Region body = parser.region();
        if (body.isEmpty()) {
          body.addBlock();
        }
        parser.dictionary();
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void condition(OpParser parser) {
    parser.tokens().expect('(');
    parser.operand(Types.I1);
    parser.tokens().expect(')');
    parser.dictionary();
    parser.typedOperands();
  }

  private static void yieldingRegion(OpParser parser, List<Parameter> parameters) {
    parser.terminate(parser.region(parameters), YIELD);
  }

  private static void ifThenElse(OpParser parser) {
    parser.operand(Types.I1);
    parser.setResults(parser.arrowTypes());
    yieldingRegion(parser, List.of());
    if (parser.tokens().accept("else")) {
      yieldingRegion(parser, List.of());
    } else {
      parser.emptyRegion();
    }
    parser.dictionary();
  }

  private static void forLoop(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept("unsigned")) {
      parser.set("unsignedCmp", Attribute.Unit.PRESENT);
    }
    Parameter counter = parser.parameter();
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
    yieldingRegion(parser, parameters);
    parser.dictionary();
  }

  /** Reads {@code (%argument = %operand, ...)}. */
  private static List<Parameter> assignments(OpParser parser) {
    List<Parameter> parameters = new ArrayList<>();
    for (boolean more = parser.tokens().opens('(', ')');
        more;
        more = parser.tokens().continues(')')) {
      parameters.add(parser.parameter());
      parser.tokens().expect('=');
      parser.operand();
    }
    return parameters;
  }

  /** Gives {@code types} to both sides of the assignments. */
  private static List<Parameter> typed(
      OpParser parser, List<Parameter> assigned, List<Type> types) {
    parser.typeOperands(types);
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < assigned.size(); i++) {
      parameters.add(assigned.get(i).withType(types.get(i)));
    }
    return parameters;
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

  private static void indexSwitch(OpParser parser) {
    Tokens in = parser.tokens();
    parser.operand(Types.INDEX);
    parser.dictionary();
    parser.setResults(in.accept("->") ? parser.types() : List.of());
    LongArrayList cases = new LongArrayList();
    while (in.accept("case")) {
      cases.add(parser.integer(Types.I64).longValue());
      yieldingRegion(parser, List.of());
    }
    in.expect("default");
    yieldingRegion(parser, List.of());
    // The default is written last, but is region 0.
    parser.moveLastRegionFirst();
    parser.set("cases", new Attribute.IntArray(Types.I64, cases.toImmutable()));
  }

  private static List<Parameter> counters(OpParser parser) {
    List<Parameter> counters = new ArrayList<>();
    for (boolean more = parser.tokens().opens('(', ')');
        more;
        more = parser.tokens().continues(')')) {
      counters.add(parser.parameter());
    }
    return counters;
  }

  private static void parallel(OpParser parser) {
    List<Parameter> counters = counters(parser);
    LongArrayList sizes = new LongArrayList();
    for (String keyword : List.of("=", "to", "step")) {
      parser.tokens().expect(keyword);
      parser.parenthesizedOperands();
      sizes.add(parser.untyped());
      parser.typeRest(Types.INDEX);
    }
    if (parser.tokens().accept("init")) {
      parser.parenthesizedOperands();
    }
    sizes.add(parser.untyped());
    List<Type> results = parser.arrowTypes();
    parser.setResults(results);
    parser.typeOperands(results);
    parser.set(Segments.OPERANDS, Segments.of(sizes.toArray()));
    parser.terminate(parser.region(counters), REDUCE);
    parser.dictionary();
  }

  private static void reduce(OpParser parser) {
    if (parser.tokens().accept('(')) {
      parser.typedOperands();
      parser.tokens().expect(')');
    }
    for (boolean more = parser.operandCount() > 0; more; more = parser.tokens().accept(',')) {
      parser.region();
    }
    parser.dictionary();
  }

  private static void forAll(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> parameters = counters(parser);
    int rank = parameters.size();
    LongArrayList sizes = new LongArrayList();
    if (in.accept("in")) {
      parser.set("staticLowerBound", bounds(LongArrayList.newWithNValues(rank, 0)));
      parser.set("staticStep", bounds(LongArrayList.newWithNValues(rank, 1)));
      sizes.addAll(0, mixedBounds(parser, "staticUpperBound"), 0);
    } else {
      in.expect('=');
      sizes.add(mixedBounds(parser, "staticLowerBound"));
      in.expect("to");
      sizes.add(mixedBounds(parser, "staticUpperBound"));
      in.expect("step");
      sizes.add(mixedBounds(parser, "staticStep"));
    }
    List<Parameter> outputs = in.accept("shared_outs") ? assignments(parser) : List.of();
    sizes.add(outputs.size());
    List<Type> results = parser.arrowTypes();
    parser.setResults(results);
    parameters.addAll(typed(parser, outputs, results));
    parser.set(Segments.OPERANDS, Segments.of(sizes.toArray()));
    Op exit = parser.terminate(parser.region(parameters), IN_PARALLEL);
    if (exit.regions().isEmpty()) {
      exit.addRegion().addBlock();
    }
    parser.dictionary();
  }

  /** Reads a list of numbers and operands, and returns how many were operands. */
  private static long mixedBounds(OpParser parser, String attribute) {
    Tokens in = parser.tokens();
    LongArrayList bounds = new LongArrayList();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      if (in.peek() == '%') {
        parser.operand();
        bounds.add(DYNAMIC);
      } else {
        bounds.add(parser.integer(Types.I64).longValue());
      }
    }
    int operands = parser.untyped();
    parser.typeRest(Types.INDEX);
    parser.set(attribute, bounds(bounds));
    return operands;
  }

  private static Attribute bounds(LongArrayList values) {
    return new Attribute.IntArray(Types.I64, values.toImmutable());
  }
}
