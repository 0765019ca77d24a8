package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** TensorFlow's dataflow graphs, whose ops run when their inputs arrive. */
public final class TfExecutorDialect implements Dialect {
  /** The type of a control edge, which makes one op wait for another. */
  public static final Type CONTROL = new Type.Control("!tf_executor.control");

  /** The type that ties the two ends of a loop's back edge together. */
  public static final Type TOKEN = new Type.Control("!tf_executor.token");

  private static final Set<String> OPS =
      Set.of(
          "tf_executor.graph",
          "tf_executor.island",
          "tf_executor.fetch",
          "tf_executor.yield",
          "tf_executor.Switch",
          "tf_executor._SwitchN",
          "tf_executor.Merge",
          "tf_executor.Enter",
          "tf_executor.Exit",
          "tf_executor.LoopCond",
          "tf_executor.NextIteration.Source",
          "tf_executor.NextIteration.Sink",
          "tf_executor.ControlTrigger");

  /** Makes the dialect. It has no state. */
  public TfExecutorDialect() {}

  @Override
  public String namespace() {
    return "tf_executor";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case "tf_executor.fetch", "tf_executor.yield" -> Set.of(Trait.TERMINATOR);
      case "tf_executor.Switch", "tf_executor._SwitchN" -> Set.of(Trait.SWITCH);
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return ExecutorFlows.of(opName);
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return Optional.of(Effects.NONE);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return switch (opName) {
      case "tf_executor.Merge" -> Optional.of(new MergeFold());
      case "tf_executor.island", "tf_executor.graph" -> Optional.of(new YieldFold());
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return ExecutorRules.of(opName);
  }

  @Override
  public boolean parse(OpParser parser) {
    return ExecutorReader.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return ExecutorPrinter.print(out, op);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case "tf_executor._SwitchN" -> Set.of("num_outs");
      case "tf_executor.Enter" -> Set.of("frame_name", "is_constant", "parallel_iterations");
      default -> Set.of();
    };
  }

  @Override
  public Optional<Type> type(String name) {
    return Stream.of(CONTROL, TOKEN).filter(type -> type.toString().equals(name)).findFirst();
  }

  @Override
  public Divergence divergence(Value value) {
    return Divergence.byEffects(value);
  }
}
