package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.TWO;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;

/** What the ops of {@code tf_executor} must meet. */
final class ExecutorRules {

  private ExecutorRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case "tf_executor.graph" ->
              region("tf_executor.fetch").unorderedFor(ExecutorRules::isBareNode);
          case "tf_executor.island" -> region("tf_executor.yield");
          case "tf_executor.fetch" -> Shape.of(ANY, NONE).within("tf_executor.graph");
          case "tf_executor.yield" -> Shape.of(ANY, NONE).within("tf_executor.island");
          case "tf_executor.Switch" -> Shape.of(TWO, TWO);
          case "tf_executor._SwitchN" -> Shape.of(TWO, ANY);
          case "tf_executor.Merge" -> Shape.of(atLeast(1), TWO);
          case "tf_executor.Enter", "tf_executor.Exit", "tf_executor.LoopCond" ->
              Shape.of(ONE, ONE);
          case "tf_executor.NextIteration.Source" -> Shape.of(NONE, ONE).and(ExecutorRules::source);
          case "tf_executor.NextIteration.Sink" -> Shape.of(ONE, NONE).and(ExecutorRules::sink);
          case "tf_executor.ControlTrigger" -> Shape.of(NONE, NONE);
          default -> null;
        };
    return rule == null ? Optional.empty() : Optional.of(rule.and(ExecutorRules::controlsComeLast));
  }

  private static OpRule region(String terminator) {
    return Shape.of(NONE, ANY).regions(ONE).endingWith(terminator).and(TfRules::allYieldResults);
  }

  /** The nodes of an imported GraphDef come in any order, and may form cycles. */
  private static boolean isBareNode(Op op) {
    return !op.name().startsWith("tf_executor.");
  }

  private static void source(Op op) {
    if (op.resultCount() < 2 || !op.result(1).type().equals(TfExecutorDialect.TOKEN)) {
      throw new Violation(op, "needs a token as its second result");
    }
  }

  private static void sink(Op op) {
    if (!op.operand(0).type().equals(TfExecutorDialect.TOKEN)) {
      throw new Violation(op, "needs a token as its first operand");
    }
  }

  private static void controlsComeLast(Op op) {
    controlsComeLast(op, op.operands(), "operand");
    controlsComeLast(op, op.results(), "result");
  }

  private static void controlsComeLast(Op op, List<Value> values, String noun) {
    for (int i = 1; i < values.size(); i++) {
      if (values.get(i - 1).type().equals(TfExecutorDialect.CONTROL)
          && !values.get(i).type().isControl()) {
        throw new Violation(op, "has data after a control, as " + noun + " #" + i);
      }
    }
  }
}
