package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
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
  static boolean read(Parser parser, Draft op) {
    switch (op.name) {
      case "tf_executor.graph" -> graph(parser, op);
      case "tf_executor.island" -> island(parser, op);
      case FETCH, YIELD -> parser.typedOperands(op);
      case "tf_executor.Switch" -> twoWaySwitch(parser, op);
      case "tf_executor._SwitchN" -> manyWaySwitch(parser, op);
      case "tf_executor.Merge" -> merge(parser, op);
      case "tf_executor.Enter" -> enter(parser, op);
      case "tf_executor.Exit", "tf_executor.LoopCond" -> {
        parser.operands(op);
        passThrough(parser, op);
      }
      case "tf_executor.NextIteration.Source" ->
          op.resultTypes = List.of(parser.colonType(), TfExecutorDialect.TOKEN, CONTROL);
      case "tf_executor.NextIteration.Sink" -> sink(parser, op);
      case "tf_executor.ControlTrigger" -> {
        parser.operands(op);
        op.typeRest(CONTROL);
        op.resultTypes = List.of(CONTROL);
      }
      default -> {
        return false;
      }
    }
    parser.dictionary(op);
    return true;
  }

  private static void graph(Parser parser, Draft op) {
    Op fetch = parser.regions.terminate(op, parser.regions.read(op), FETCH);
    op.resultTypes =
        Builder.typesOf(fetch.operands()).stream().takeWhile(type -> !type.isControl()).toList();
  }

  private static void island(Parser parser, Draft op) {
    if (parser.in.peek() == '(') {
      parser.parenthesizedOperands(op);
      op.typeRest(CONTROL);
    }
    Op exit =
        parser.in.accept("wraps")
            ? wrapped(parser, op)
            : parser.regions.terminate(op, parser.regions.read(op), YIELD);
    List<Type> types = new ArrayList<>(exit.operandCount() + 1);
    for (int i = 0; i < exit.operandCount(); i++) {
      types.add(exit.operand(i).type());
    }
    types.add(CONTROL);
    op.resultTypes = types;
  }

  /** The island, the op and the yield that this returns all get the op's location. */
  private static Op wrapped(Parser parser, Draft island) {
    Region region = parser.graph.newRegion();
    Block block = region.addBlock();
    parser.regions.nesting().enter();
    Op inner = parser.ops.readBare(block);
    parser.regions.nesting().leave();
    Op exit =
        parser.graph.newOp(YIELD, inner.results(), List.of(), Attributes.EMPTY, inner.location());
    block.append(exit);
    island.regions.add(region);
    island.location = inner.location();
    island.implied.add(inner);
    island.implied.add(exit);
    return exit;
  }

  /**
   * Reads the type after the colon. A function type says it all, and gives null. Any other is that
   * of the data.
   */
  private static @Nullable Type dataType(Parser parser, Draft op) {
    Type type = parser.colonType();
    if (!(type instanceof Type.Signature signature)) {
      return type;
    }
    // The control operands may be left out of it.
    List<Type> inputs = new ArrayList<>(signature.inputs().castToList());
    while (inputs.size() < op.untyped()) {
      inputs.add(CONTROL);
    }
    parser.typeOperands(op, inputs);
    op.resultTypes = signature.results().castToList();
    return null;
  }

  /** Gives the first operands the types {@code data}. The rest are controls. */
  private static void typeData(Parser parser, Draft op, List<Type> data) {
    if (op.untyped() <= data.size()) {
      parser.typeOperands(op, data);
    } else {
      op.operandTypes.addAll(data);
      op.typeRest(CONTROL);
    }
  }

  private static void twoWaySwitch(Parser parser, Draft op) {
    parser.operands(op);
    Type type = dataType(parser, op);
    if (type != null) {
      typeData(parser, op, List.of(type, PREDICATE));
      op.resultTypes = List.of(type, type, CONTROL);
    }
  }

  private static void manyWaySwitch(Parser parser, Draft op) {
    Scanner in = parser.in;
    parser.operand(op);
    in.expect(',');
    parser.operand(op);
    in.expect("of");
    int outputs = (int) in.natural(MOST_OUTPUTS);
    op.set("num_outs", Attribute.of(outputs, Types.I64));
    if (in.peek() == '(') {
      parser.parenthesizedOperands(op);
    }
    Type type = parser.colonType();
    typeData(parser, op, List.of(type, INDEX));
    List<Type> results = new ArrayList<>(Collections.nCopies(outputs, type));
    results.add(CONTROL);
    op.resultTypes = results;
  }

  /** Only their definitions tell the control operands from the data. */
  private static void merge(Parser parser, Draft op) {
    parser.operands(op);
    Type type = dataType(parser, op);
    if (type != null) {
      for (int i = 0; i < op.operands.size(); i++) {
        op.operandTypes.add(parser.values.isControl(op.operands.get(i)) ? CONTROL : type);
      }
      op.resultTypes = List.of(type, INDEX, CONTROL);
    }
  }

  private static void enter(Parser parser, Draft op) {
    Scanner in = parser.in;
    parser.operands(op);
    in.expect("frame");
    op.set("frame_name", parser.attributes.text());
    op.set(
        "parallel_iterations",
        in.accept("parallel_iterations")
            ? Numeral.read(in).as(Types.I64)
            : Attribute.of(DEFAULT_PARALLEL_ITERATIONS, Types.I64));
    op.set("is_constant", Attribute.of(in.accept("constant")));
    passThrough(parser, op);
  }

  private static void passThrough(Parser parser, Draft op) {
    Type type = dataType(parser, op);
    if (type != null) {
      typeData(parser, op, List.of(type));
      op.resultTypes = List.of(type, CONTROL);
    }
  }

  private static void sink(Parser parser, Draft op) {
    parser.in.expect('[');
    parser.operand(op, TfExecutorDialect.TOKEN);
    parser.in.expect(']');
    parser.operands(op);
    typeData(parser, op, List.of(parser.colonType()));
  }
}
