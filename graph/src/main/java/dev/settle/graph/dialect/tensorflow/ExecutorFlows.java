package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.flow.Flows.data;
import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The flow of TensorFlow's dataflow graphs, both as {@code tf_executor} ops and as the nodes of a
 * GraphDef.
 */
final class ExecutorFlows {
  private ExecutorFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "tf_executor.NextIteration.Source" -> ExecutorFlows::backEdge;
          case "tf_executor.island" -> ExecutorFlows::island;
          case "tf_executor.graph" -> ExecutorFlows::graph;
          default -> ofNode(opName.substring("tf_executor.".length()));
        };
    return Optional.ofNullable(flow);
  }

  /** Returns the flow of a GraphDef's node, whose op is named with no namespace. */
  static @Nullable OpFlow ofNode(String node) {
    return switch (node) {
      case "Switch" -> ExecutorFlows::twoWaySwitch;
      case "_SwitchN" -> ExecutorFlows::manyWaySwitch;
      case "Merge" -> ExecutorFlows::merge;
      case "ControlTrigger" -> (op, edges) -> edges.needsAnyOf(List.of());
      case "Enter", "Exit", "LoopCond", "NextIteration" -> Flows.PASS;
      default -> null;
    };
  }

  private static void graph(Op op, Edges edges) {
    Flows.RUN_REGIONS.describe(op, edges);
    op.region(0).blocks().forEach(edges::runsOnArrival);
  }

  /** Whoever waits for an island waits for all that it yields, and for all that it waits for. */
  private static void island(Op op, Edges edges) {
    Flows.RUN_REGIONS.describe(op, edges);
    for (Value control : op.results()) {
      if (control.type().isControl() && control.hasUses()) {
        for (Op exit : op.region(0).exits()) {
          Edges.Edge done = edges.leave(exit, ALWAYS);
          exit.operands().forEach(yielded -> done.carry(yielded, control));
          op.operands().forEach(awaited -> done.carry(awaited, control));
        }
      }
    }
  }

  private static void twoWaySwitch(Op op, Edges edges) {
    Value predicate = predicate(op);
    edges.leave(op, Guard.isFalse(predicate)).carry(op.input(0), op.result(0));
    edges.leave(op, Guard.isTrue(predicate)).carry(op.input(0), op.result(1));
  }

  /** A {@code LoopCond} only marks a loop's test, and would hide its comparison from the guard. */
  private static Value predicate(Op twoWaySwitch) {
    Value given = twoWaySwitch.operand(1);
    return given
        .definingOp()
        .filter(marker -> marker.is("tf.LoopCond") || marker.is("tf_executor.LoopCond"))
        .map(marker -> marker.operand(0))
        .orElse(given);
  }

  private static void manyWaySwitch(Op op, Edges edges) {
    List<Value> outputs = op.results().stream().filter(r -> !r.type().isControl()).toList();
    for (Value output : outputs) {
      Guard when = Guard.selects(op.operand(1), output.index(), outputs.size());
      edges.leave(op, when).carry(op.input(0), output);
    }
  }

  private static void merge(Op op, Edges edges) {
    List<Use> choices = data(op);
    Edges.Edge edge = edges.leave(op, ALWAYS);
    choices.forEach(choice -> edge.carry(choice, op.result(0)));
    edges.needsAnyOf(choices);
    // Result 1 says which of them arrived.
    edges.alsoReads(choices);
  }

  private static void backEdge(Op source, Edges edges) {
    for (Use token : source.result(1).uses()) {
      edges.leave(token.user(), ALWAYS).carry(data(token.user()), List.of(source.result(0)));
    }
  }
}
