package dev.settle.graph.flow;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** The flow of TensorFlow's calls, functional and region control flow, and device regions. */
final class TensorFlowFlows {
  private TensorFlowFlows() {}

  static void addTo(Map<String, OpFlow> flows) {
    flows.put("tf.PartitionedCall", Flows.call("f"));
    flows.put("tf.StatefulPartitionedCall", Flows.call("f"));
    flows.put("tf.LegacyCall", Flows.call("f"));
    for (String prefix : List.of("tf.", "tf.Stateless")) {
      flows.put(prefix + "If", TensorFlowFlows::functionalIf);
      flows.put(prefix + "Case", TensorFlowFlows::functionalCase);
      flows.put(prefix + "While", TensorFlowFlows::functionalWhile);
    }
    flows.put("tf.IfRegion", CoreFlows::ifThenElse);
    flows.put("tf.CaseRegion", TensorFlowFlows::caseRegion);
    flows.put("tf.WhileRegion", TensorFlowFlows::whileRegion);
    flows.put("tf_device.cluster_func", Flows.call("func"));
    flows.put("tf_device.launch_func", Flows.call("func"));
    flows.put(Op.LAUNCH, Flows.RUN_REGIONS);
    flows.put("tf_device.cluster", Flows.RUN_REGIONS);
    flows.put("tf_device.parallel_execute", Flows.RUN_REGIONS);
    flows.put("tf_device.replicate", TensorFlowFlows::replicate);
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
      Guard when = selects(op.operand(0), i, branches.size());
      if (branches.get(i) instanceof Attribute.Symbol symbol) {
        edges.callee(symbol).ifPresent(f -> Flows.call(op, f, when, arguments, edges));
      }
    }
  }

  private static void caseRegion(Op op, Edges edges) {
    int count = op.regions().size();
    for (int i = 0; i < count; i++) {
      Flows.run(op, op.region(i), selects(op.operand(0), i, count), op.results(), edges);
    }
  }

  /** An index that is out of range selects the last branch. */
  static Guard selects(Value index, int branch, int count) {
    return branch < count - 1
        ? Guard.isOneOf(index, branch)
        : Guard.isNoneOf(index, LongStream.range(0, branch).toArray());
  }

  private static void functionalWhile(Op op, Edges edges) {
    Optional<Func> condition = callee(op, "cond", edges);
    Optional<Func> body = callee(op, "body", edges);
    iterate(op, data(op), op, condition, body, edges);
    for (Op exit : body.map(Func::returns).orElse(List.of())) {
      iterate(exit, exit.inputs(), op, condition, body, edges);
    }
    // No edge carries the predicate, but it is what ends the loop.
    for (Op test : condition.map(Func::returns).orElse(List.of())) {
      if (test.operandCount() > 0) {
        edges.leave(test, Guard.isFalse(test.operand(0)));
        edges.alsoReads(test.inputs());
      }
    }
  }

  /** The loop's state goes to both functions and to the results. */
  private static void iterate(
      Op from, List<Use> state, Op loop, Optional<Func> test, Optional<Func> body, Edges edges) {
    test.ifPresent(f -> edges.enter(from, f.entry(), ALWAYS).carry(state, f.arguments()));
    body.ifPresent(f -> edges.enter(from, f.entry(), ALWAYS).carry(state, f.arguments()));
    edges.leave(from, ALWAYS).carry(state, loop.results());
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

  /** Each replicated argument has {@code n} operands, and each packed one has one. */
  private static void replicate(Op op, Edges edges) {
    int replicas = Math.max(1, (int) op.attributes().integer("n").orElse(1));
    Block body = op.region(0).entry();
    int spare = op.operandCount() - body.arguments().size();
    int replicated = replicas == 1 ? 0 : spare / (replicas - 1);
    Edges.Edge entry = edges.enter(op, body, ALWAYS);
    for (Use operand : op.inputs()) {
      boolean packed = operand.index() >= replicated * replicas;
      entry.carry(
          operand, body.argument(packed ? operand.index() - spare : operand.index() / replicas));
    }
    for (Op exit : op.region(0).exits()) {
      Edges.Edge back = edges.leave(exit, ALWAYS);
      for (Value result : op.results()) {
        back.carry(exit.input(result.index() / replicas), result);
      }
    }
  }
}
