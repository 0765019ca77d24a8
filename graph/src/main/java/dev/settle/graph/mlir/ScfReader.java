package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.Collections;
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
  static boolean read(Parser parser, Draft op) {
    switch (op.name) {
      case YIELD -> {
        parser.dictionary(op);
        parser.typedOperands(op);
      }
      case "scf.condition" -> condition(parser, op);
      case "scf.if" -> ifThenElse(parser, op);
      case "scf.for" -> forLoop(parser, op);
      case "scf.while" -> whileLoop(parser, op);
      case "scf.execute_region" -> executeRegion(parser, op);
      case "scf.index_switch" -> indexSwitch(parser, op);
      case "scf.parallel" -> parallel(parser, op);
      case REDUCE -> reduce(parser, op);
      case "scf.reduce.return" -> {
        parser.operand(op);
        parser.dictionary(op);
        op.typeRest(parser.colonType());
      }
      case "scf.forall" -> forAll(parser, op);
      case IN_PARALLEL -> {
        if (parser.regions.read(op).isEmpty()) {
          op.regions.get(0).addBlock();
        }
        parser.dictionary(op);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void condition(Parser parser, Draft op) {
    parser.in.expect('(');
    parser.operand(op, Types.I1);
    parser.in.expect(')');
    parser.dictionary(op);
    parser.typedOperands(op);
  }

  private static void yieldingRegion(Parser parser, Draft op, List<Parameter> parameters) {
    parser.regions.terminate(op, parser.regions.read(op, parameters), YIELD);
  }

  private static void ifThenElse(Parser parser, Draft op) {
    parser.operand(op, Types.I1);
    op.resultTypes = parser.types.optionalResults();
    yieldingRegion(parser, op, List.of());
    if (parser.in.accept("else")) {
      yieldingRegion(parser, op, List.of());
    } else {
      op.regions.add(parser.graph.newRegion());
    }
    parser.dictionary(op);
  }

  private static void forLoop(Parser parser, Draft op) {
    Scanner in = parser.in;
    if (in.accept("unsigned")) {
      op.set("unsignedCmp", Attribute.Unit.PRESENT);
    }
    Parameter counter = parser.parameter();
    in.expect('=');
    parser.operand(op);
    in.expect("to");
    parser.operand(op);
    in.expect("step");
    parser.operand(op);
    List<Parameter> carried = List.of();
    if (in.accept("iter_args")) {
      carried = assignments(parser, op);
      in.expect("->");
      op.resultTypes = parser.types.results();
    }
    Type type = in.accept(':') ? parser.types.type() : Types.INDEX;
    op.operandTypes.addAll(List.of(type, type, type));
    List<Parameter> parameters = new ArrayList<>(List.of(counter.withType(type)));
    parameters.addAll(typed(parser, op, carried, op.resultTypes));
    yieldingRegion(parser, op, parameters);
    parser.dictionary(op);
  }

  /** Reads {@code (%argument = %operand, ...)}. */
  private static List<Parameter> assignments(Parser parser, Draft op) {
    List<Parameter> parameters = new ArrayList<>();
    for (boolean more = parser.in.opens('(', ')'); more; more = parser.in.continues(')')) {
      parameters.add(parser.parameter());
      parser.in.expect('=');
      parser.operand(op);
    }
    return parameters;
  }

  /** Gives {@code types} to both sides of the assignments. */
  private static List<Parameter> typed(
      Parser parser, Draft op, List<Parameter> assigned, List<Type> types) {
    parser.typeOperands(op, types);
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < assigned.size(); i++) {
      parameters.add(assigned.get(i).withType(types.get(i)));
    }
    return parameters;
  }

  private static void whileLoop(Parser parser, Draft op) {
    List<Parameter> carried = parser.in.peek() == '(' ? assignments(parser, op) : List.of();
    parser.in.expect(':');
    Type.Signature signature = parser.types.signature();
    op.resultTypes = signature.results().castToList();
    parser.regions.read(op, typed(parser, op, carried, signature.inputs().castToList()));
    parser.in.expect("do");
    parser.regions.read(op);
    parser.keywordDictionary(op);
  }

  private static void executeRegion(Parser parser, Draft op) {
    op.resultTypes = parser.types.optionalResults();
    if (parser.in.accept("no_inline")) {
      op.set("no_inline", Attribute.Unit.PRESENT);
    }
    parser.regions.read(op);
    parser.dictionary(op);
  }

  private static void indexSwitch(Parser parser, Draft op) {
    Scanner in = parser.in;
    parser.operand(op, Types.INDEX);
    parser.dictionary(op);
    op.resultTypes = in.accept("->") ? parser.types.list() : List.of();
    LongArrayList cases = new LongArrayList();
    while (in.accept("case")) {
      cases.add(Numeral.read(in).integer(Types.I64).longValue());
      yieldingRegion(parser, op, List.of());
    }
    in.expect("default");
    yieldingRegion(parser, op, List.of());
    // The default is written last, but is region 0.
    Collections.rotate(op.regions, 1);
    op.set("cases", new Attribute.IntArray(Types.I64, cases.toImmutable()));
  }

  private static List<Parameter> counters(Parser parser) {
    List<Parameter> counters = new ArrayList<>();
    for (boolean more = parser.in.opens('(', ')'); more; more = parser.in.continues(')')) {
      counters.add(parser.parameter());
    }
    return counters;
  }

  private static void parallel(Parser parser, Draft op) {
    List<Parameter> counters = counters(parser);
    LongArrayList sizes = new LongArrayList();
    for (String keyword : List.of("=", "to", "step")) {
      parser.in.expect(keyword);
      parser.parenthesizedOperands(op);
      sizes.add(op.untyped());
      op.typeRest(Types.INDEX);
    }
    if (parser.in.accept("init")) {
      parser.parenthesizedOperands(op);
    }
    sizes.add(op.untyped());
    op.resultTypes = parser.types.optionalResults();
    parser.typeOperands(op, op.resultTypes);
    op.set(Segments.OPERANDS, Segments.of(sizes.toArray()));
    parser.regions.terminate(op, parser.regions.read(op, counters), REDUCE);
    parser.dictionary(op);
  }

  private static void reduce(Parser parser, Draft op) {
    if (parser.in.accept('(')) {
      parser.typedOperands(op);
      parser.in.expect(')');
    }
    for (boolean more = op.operands.notEmpty(); more; more = parser.in.accept(',')) {
      parser.regions.read(op);
    }
    parser.dictionary(op);
  }

  private static void forAll(Parser parser, Draft op) {
    Scanner in = parser.in;
    List<Parameter> parameters = counters(parser);
    int rank = parameters.size();
    LongArrayList sizes = new LongArrayList();
    if (in.accept("in")) {
      op.set("staticLowerBound", bounds(LongArrayList.newWithNValues(rank, 0)));
      op.set("staticStep", bounds(LongArrayList.newWithNValues(rank, 1)));
      sizes.addAll(0, mixedBounds(parser, op, "staticUpperBound"), 0);
    } else {
      in.expect('=');
      sizes.add(mixedBounds(parser, op, "staticLowerBound"));
      in.expect("to");
      sizes.add(mixedBounds(parser, op, "staticUpperBound"));
      in.expect("step");
      sizes.add(mixedBounds(parser, op, "staticStep"));
    }
    List<Parameter> outputs = in.accept("shared_outs") ? assignments(parser, op) : List.of();
    sizes.add(outputs.size());
    op.resultTypes = parser.types.optionalResults();
    parameters.addAll(typed(parser, op, outputs, op.resultTypes));
    op.set(Segments.OPERANDS, Segments.of(sizes.toArray()));
    Op exit = parser.regions.terminate(op, parser.regions.read(op, parameters), IN_PARALLEL);
    if (exit.regions().isEmpty()) {
      exit.addRegion().addBlock();
    }
    parser.dictionary(op);
  }

  /** Reads a list of numbers and operands, and returns how many were operands. */
  private static long mixedBounds(Parser parser, Draft op, String attribute) {
    Scanner in = parser.in;
    LongArrayList bounds = new LongArrayList();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      if (in.peek() == '%') {
        parser.operand(op);
        bounds.add(DYNAMIC);
      } else {
        bounds.add(Numeral.read(in).integer(Types.I64).longValue());
      }
    }
    int operands = op.untyped();
    op.typeRest(Types.INDEX);
    op.set(attribute, bounds(bounds));
    return operands;
  }

  private static Attribute bounds(LongArrayList values) {
    return new Attribute.IntArray(Types.I64, values.toImmutable());
  }
}
