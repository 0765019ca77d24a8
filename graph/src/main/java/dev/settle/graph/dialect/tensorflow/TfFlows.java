package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.flow.Flows.callee;
import static dev.settle.graph.flow.Flows.data;
import static dev.settle.graph.flow.Flows.drop;
import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import java.util.List;
import java.util.Optional;

/** The flow of TensorFlow's calls, and of its functional and region control flow. */
final class TfFlows {
  /** How many operands of a {@code tf.For} come before its state. */
  static final int FOR_BOUNDS = 3;

  private TfFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall" ->
              Flows.call("f");
          case "tf.If", "tf.StatelessIf" -> TfFlows::functionalIf;
          case "tf.Case", "tf.StatelessCase" -> TfFlows::functionalCase;
          case "tf.While", "tf.StatelessWhile" -> FunctionalWhile::describe;
          case "tf.For" -> TfFlows::functionalFor;
          case "tf.IfRegion" -> Flows::ifThenElse;
          case "tf.CaseRegion" -> Flows::selectedRegion;
          case "tf.WhileRegion" -> TfFlows::whileRegion;
          default ->
              ExecutorFlows.ofNode(
                  opName.substring(
                      opName.startsWith("tf.Ref") ? "tf.Ref".length() : "tf.".length()));
        };
    return Optional.ofNullable(flow);
  }

  private static void functionalIf(Op op, Edges edges) {
    List<Use> arguments = drop(data(op), 1);
    callee(op, "then_branch", edges)
        .ifPresent(f -> Flows.call(op, f, Guard.isTrue(op.operand(0)), arguments, edges));
    callee(op, "else_branch", edges)
        .ifPresent(f -> Flows.call(op, f, Guard.isFalse(op.operand(0)), arguments, edges));
  }

  private static void functionalCase(Op op, Edges edges) {
    List<Attribute> branches = op.attributes().elements("branches");
    List<Use> arguments = drop(data(op), 1);
    for (int i = 0; i < branches.size(); i++) {
      Guard when = Guard.selects(op.operand(0), i, branches.size());
      if (branches.get(i) instanceof Attribute.Symbol symbol) {
        edges.callee(symbol).ifPresent(f -> Flows.call(op, f, when, arguments, edges));
      }
    }
  }

  /**
   * Operands 0 to 2 are the start, the limit and the step. The body takes the counter and the
   * state, and may never run.
   */
  private static void functionalFor(Op op, Edges edges) {
    List<Use> operands = data(op);
    List<Use> state = drop(operands, FOR_BOUNDS);
    List<Use> bounds = operands.subList(0, operands.size() - state.size());
    Optional<Func> callee = callee(op, "body", edges);
    if (callee.isPresent()) {
      Func body = callee.get();
      List<Value> carried = drop(body.arguments(), 1);
      Edges.Edge first = edges.enter(op, body.entry(), ALWAYS).carry(state, carried);
      if (!body.arguments().isEmpty()) {
        bounds.forEach(bound -> first.derive(bound, body.arguments().get(0)));
      }
      for (Op exit : body.returns()) {
        edges.enter(exit, body.entry(), ALWAYS).carry(exit.inputs(), carried);
        edges.leave(exit, ALWAYS).carry(exit.inputs(), op.results());
      }
    }
    edges.leave(op, ALWAYS).carry(state, op.results());
    // The bounds decide how often the body runs, even if it ignores the counter.
    edges.alsoReads(bounds);
  }

  private static void whileRegion(Op op, Edges edges) {
    Block condition = op.region(0).entry();
    Block body = op.region(1).entry();
    edges.enter(op, condition, ALWAYS).carry(op.inputs(), condition.arguments());
    for (Op test : op.region(0).exits()) {
      forward(test, edges.enter(test, body, Guard.isTrue(test.operand(0))), body.arguments());
      forward(test, edges.leave(test, Guard.isFalse(test.operand(0))), op.results());
    }
    for (Op exit : op.region(1).exits()) {
      edges.enter(exit, condition, ALWAYS).carry(exit.inputs(), condition.arguments());
    }
  }

  /** A condition that yields only its predicate hands on its own arguments. */
  private static void forward(Op test, Edges.Edge edge, List<Value> targets) {
    if (test.operandCount() > 1) {
      edge.carry(drop(test.inputs(), 1), targets);
      return;
    }
    List<Value> state = test.block().arguments();
    for (int i = 0; i < Math.min(state.size(), targets.size()); i++) {
      edge.carry(state.get(i), targets.get(i));
    }
  }
}
