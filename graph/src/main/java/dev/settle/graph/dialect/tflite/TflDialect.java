package dev.settle.graph.dialect.tflite;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Count;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** TensorFlow Lite's ops, as its converter prints them. */
public final class TflDialect implements Dialect {
  /** The op that turns floats into quantised values. Its {@code qtype} is its result's type. */
  public static final String QUANTIZE = "tfl.quantize";

  /** The op that turns quantised values into floats. */
  public static final String DEQUANTIZE = "tfl.dequantize";

  static final String YIELD = "tfl.yield";
  static final String CONTROL_NODE = "tfl.control_node";
  static final Type CONTROL = new Type.Control("!tfl.control");

  /** Makes the dialect. It has no state. */
  public TflDialect() {}

  /** Returns the names of all its ops, sorted. */
  public static List<String> opNames() {
    return TflOps.ALL.stream().sorted().toList();
  }

  /** Returns whether the op only changes how a tensor's numbers are stored. */
  public static boolean isConversion(Op op) {
    return op.is(QUANTIZE) || op.is(DEQUANTIZE);
  }

  /** Returns whether a constant is only the first value of a tensor that its users overwrite. */
  public static boolean isState(Op constant) {
    return constant.attributes().has("tfl.is_variable");
  }

  @Override
  public String namespace() {
    return "tfl";
  }

  @Override
  public boolean defines(String opName) {
    return TflOps.ALL.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    if (TflOps.CONSTANTS.contains(opName)) {
      return Set.of(Trait.CONSTANT);
    }
    return opName.equals(YIELD) ? Set.of(Trait.TERMINATOR) : Set.of();
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return Optional.of(
        switch (op.name()) {
          case "tfl.var_handle" -> Effects.ALLOCATE;
          case "tfl.read_variable" -> Effects.READ;
          case "tfl.assign_variable" -> Effects.WRITE;
          default -> TflOps.STATEFUL.contains(op.name()) ? Effects.UNKNOWN : Effects.NONE;
        });
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return switch (opName) {
      case "tfl.while" -> Optional.of(TflDialect::loop);
      case "tfl.if" -> Optional.of(Flows::ifThenElse);
      case CONTROL_NODE -> Optional.of(Flows.RUN_REGIONS);
      default -> Optional.empty();
    };
  }

  /** The condition yields only its predicate, and hands its own arguments on. */
  private static void loop(Op op, Edges edges) {
    Block condition = op.region(0).entry();
    Block body = op.region(1).entry();
    List<Value> state = condition.arguments();
    edges.enter(op, condition, Guard.ALWAYS).carry(op.inputs(), state);
    for (Op test : op.region(0).exits()) {
      carry(edges.enter(test, body, Guard.isTrue(test.operand(0))), state, body.arguments());
      carry(edges.leave(test, Guard.isFalse(test.operand(0))), state, op.results());
    }
    for (Op exit : op.region(1).exits()) {
      edges.enter(exit, condition, Guard.ALWAYS).carry(exit.inputs(), state);
    }
  }

  private static void carry(Edges.Edge edge, List<Value> sources, List<Value> targets) {
    for (int i = 0; i < Math.min(sources.size(), targets.size()); i++) {
      edge.carry(sources.get(i), targets.get(i));
    }
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    if (TflOps.BINARY.contains(opName)) {
      return Optional.of(Shape.of(Count.TWO, Count.ONE));
    }
    if (TflOps.CONSTANTS.contains(opName)) {
      return Optional.of(Shape.of(Count.NONE, Count.ONE));
    }
    OpRule rule =
        switch (opName) {
          case QUANTIZE, DEQUANTIZE -> Shape.of(Count.ONE, Count.ONE);
          case YIELD -> Shape.of(Count.ANY, Count.NONE);
          case "tfl.if" -> Shape.of(Count.ONE, Count.ANY).regions(Count.TWO);
          case "tfl.while" ->
              Shape.of(Count.ANY, Count.ANY)
                  .regions(Count.TWO)
                  .endingWith(YIELD)
                  .and(TflDialect::checkPredicate);
          case CONTROL_NODE ->
              Shape.of(Count.ANY, Count.atLeast(1)).regions(Count.ONE).endingWith(YIELD);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  private static void checkPredicate(Op loop) {
    if (loop.region(0).exits().stream().anyMatch(test -> test.operandCount() != 1)) {
      throw new Violation(loop, "needs a condition that yields one value");
    }
  }

  @Override
  public boolean parse(OpParser parser) {
    return TflSyntax.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return TflSyntax.print(out, op);
  }

  @Override
  public Optional<Type> type(String text) {
    return text.equals(CONTROL.toString()) ? Optional.of(CONTROL) : Optional.empty();
  }
}
