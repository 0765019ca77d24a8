package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the custom forms of the {@code tf_executor} dialect. */
final class ExecutorReader {
  static final String YIELD = "tf_executor.yield";
  static final String FETCH = "tf_executor.fetch";
  static final Type CONTROL = TfExecutorDialect.CONTROL;
  static final Type PREDICATE = Type.tensor(Types.I1);
  static final Type INDEX = Type.tensor(Types.I32);
  static final long DEFAULT_PARALLEL_ITERATIONS = 10;

  /** A few digits can ask for any number of results, so this bounds the memory that they take. */
  static final int MOST_OUTPUTS = 65_536;

  private ExecutorReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case "tf_executor.graph" -> graph(parser);
      case "tf_executor.island" -> island(parser);
      case FETCH, YIELD -> parser.typedOperands();
      case "tf_executor.Switch" -> twoWaySwitch(parser);
      case "tf_executor._SwitchN" -> manyWaySwitch(parser);
      case "tf_executor.Merge" -> merge(parser);
      case "tf_executor.Enter" -> enter(parser);
      case "tf_executor.Exit", "tf_executor.LoopCond" -> {
        parser.operands();
        passThrough(parser);
      }
      case "tf_executor.NextIteration.Source" ->
          parser.setResults(List.of(parser.colonType(), TfExecutorDialect.TOKEN, CONTROL));
      case "tf_executor.NextIteration.Sink" -> sink(parser);
      case "tf_executor.ControlTrigger" -> {
        parser.operands();
        parser.typeRest(CONTROL);
        parser.setResults(List.of(CONTROL));
      }
      default -> {
        return false;
      }
    }
    parser.dictionary();
    return true;
  }

  private static void graph(OpParser parser) {
    Op fetch = parser.terminate(parser.region(), FETCH);
    parser.setResults(
        Builder.typesOf(fetch.operands()).stream().takeWhile(type -> !type.isControl()).toList());
  }

  private static void island(OpParser parser) {
    if (parser.tokens().peek() == '(') {
      parser.parenthesizedOperands();
      parser.typeRest(CONTROL);
    }
    Op exit =
        parser.tokens().accept("wraps")
            ? parser.wrappedOp(YIELD)
            : parser.terminate(parser.region(), YIELD);
    List<Type> types = new ArrayList<>(exit.operandCount() + 1);
    for (int i = 0; i < exit.operandCount(); i++) {
      types.add(exit.operand(i).type());
    }
    types.add(CONTROL);
    parser.setResults(types);
  }

  /**
   * Reads the type after the colon. A function type says it all, and gives null. Any other is that
   * of the data.
   */
  private static @Nullable Type dataType(OpParser parser) {
    Type type = parser.colonType();
    if (!(type instanceof Type.Signature signature)) {
      return type;
    }
    // The control operands may be left out of it.
    List<Type> inputs = new ArrayList<>(signature.inputs().castToList());
    while (inputs.size() < parser.untyped()) {
      inputs.add(CONTROL);
    }
    parser.typeOperands(inputs);
    parser.setResults(signature.results().castToList());
    return null;
  }

  /** Gives the first operands the types {@code data}. The rest are controls. */
  private static void typeData(OpParser parser, List<Type> data) {
    if (parser.untyped() <= data.size()) {
      parser.typeOperands(data);
    } else {
      data.forEach(parser::typeNext);
      parser.typeRest(CONTROL);
    }
  }

  private static void twoWaySwitch(OpParser parser) {
    parser.operands();
    Type type = dataType(parser);
    if (type != null) {
      typeData(parser, List.of(type, PREDICATE));
      parser.setResults(List.of(type, type, CONTROL));
    }
  }

  private static void manyWaySwitch(OpParser parser) {
    Tokens in = parser.tokens();
    parser.operand();
    in.expect(',');
    parser.operand();
    in.expect("of");
    int outputs = (int) in.natural(MOST_OUTPUTS);
    parser.set("num_outs", Attribute.of(outputs, Types.I64));
    if (in.peek() == '(') {
      parser.parenthesizedOperands();
    }
    Type type = parser.colonType();
    typeData(parser, List.of(type, INDEX));
    List<Type> results = new ArrayList<>(Collections.nCopies(outputs, type));
    results.add(CONTROL);
    parser.setResults(results);
  }

  /** Only their definitions tell the control operands from the data. */
  private static void merge(OpParser parser) {
    parser.operands();
    Type type = dataType(parser);
    if (type != null) {
      while (parser.untyped() > 0) {
        parser.typeNext(parser.awaitsControl() ? CONTROL : type);
      }
      parser.setResults(List.of(type, INDEX, CONTROL));
    }
  }

  private static void enter(OpParser parser) {
    Tokens in = parser.tokens();
    parser.operands();
    in.expect("frame");
    parser.set("frame_name", parser.text());
    parser.set(
        "parallel_iterations",
        in.accept("parallel_iterations")
            ? new Attribute.Int(parser.integer(Types.I64), Types.I64)
            : Attribute.of(DEFAULT_PARALLEL_ITERATIONS, Types.I64));
    parser.set("is_constant", Attribute.of(in.accept("constant")));
    passThrough(parser);
  }

  private static void passThrough(OpParser parser) {
    Type type = dataType(parser);
    if (type != null) {
      typeData(parser, List.of(type));
      parser.setResults(List.of(type, CONTROL));
    }
  }

  private static void sink(OpParser parser) {
    parser.tokens().expect('[');
    parser.operand(TfExecutorDialect.TOKEN);
    parser.tokens().expect(']');
    parser.operands();
    typeData(parser, List.of(parser.colonType()));
  }
}
