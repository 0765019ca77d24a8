package dev.settle.placer.check;

import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Demand;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The values of a compiled function that depend on its arguments or on state. TensorFlow computes
 * the others with its usual kernels before XLA sees them, and by then it knows every shape.
 */
final class VaryingValues {
  private static final Set<String> SHAPE_OPS = Set.of("Shape", "ShapeN", "Size", "Rank");

  private record Varying(Body body, Value value) {}

  private final Model model;
  private final Demand demand;
  private final Set<Value> varying = new HashSet<>();
  private final Deque<Varying> waiting = new ArrayDeque<>();

  VaryingValues(Model model, Body function, Demand demand) {
    this.model = model;
    this.demand = demand;
    addAll(function, function.function().arguments());
    for (Node node : demand.nodes()) {
      if (!isPlainCall(node) && (Demand.isStateful(node) || !model.functionsOf(node).isEmpty())) {
        addAll(node.body(), node.op().results());
        model.functionsOf(node).forEach(callee -> addOwnArguments(node, callee));
      }
    }
    while (!waiting.isEmpty()) {
      Varying next = waiting.remove();
      next.value.uses().forEach(use -> follow(next.body, use));
    }
  }

  /** Returns whether a node calls one function, which is inlined before XLA compiles it. */
  static boolean isPlainCall(Node node) {
    CallKind kind = CallKind.of(node);
    return kind == CallKind.PARTITIONED || kind == CallKind.BY_NAME;
  }

  /** Returns whether a node gives the same outputs in every run. */
  boolean isConstant(Node node) {
    return !Demand.isStateful(node)
        && node.outputCount() > 0
        && !varying.contains(node.op().result(0));
  }

  /** A branch gets the constants of its caller, and a loop those that no round changes. */
  private void addOwnArguments(Node caller, Body callee) {
    for (Value argument : callee.function().arguments()) {
      if (!CallKind.of(caller).isBranch() && !isLoopInvariant(caller, argument.index())) {
        add(callee, argument);
      }
    }
  }

  private boolean isLoopInvariant(Node loop, int index) {
    return loop.attribute("body")
        .filter(unused -> CallKind.of(loop) == CallKind.WHILE)
        .flatMap(value -> model.function(value.getFunc().getName()))
        .filter(body -> index < body.results().size())
        .map(body -> body.results().get(index))
        .map(VaryingValues::beforeIdentity)
        .filter(result -> result instanceof Value.Argument && result.index() == index)
        .isPresent();
  }

  private static Value beforeIdentity(Value value) {
    return value
        .definingOp()
        .filter(op -> op.is("tf.Identity"))
        .map(op -> op.operand(0))
        .orElse(value);
  }

  private void follow(Body body, Use use) {
    Optional<Node> user = Node.find(use.user());
    if (user.isEmpty()) {
      for (Node call : demand.callersOf(body)) {
        if (use.index() < call.outputCount()) {
          add(call.body(), call.op().result(use.index()));
        }
      }
    } else if (demand.includes(user.get()) && use.index() < user.get().inputCount()) {
      passThrough(user.get(), use.index());
    }
  }

  private void passThrough(Node node, int input) {
    for (Body callee : model.functionsOf(node)) {
      Handle.argumentFor(callee, node, input).ifPresent(argument -> add(callee, argument));
    }
    if (!isPlainCall(node) && !SHAPE_OPS.contains(node.type())) {
      addAll(node.body(), node.op().results());
    }
  }

  private void addAll(Body body, List<? extends Value> values) {
    values.forEach(value -> add(body, value));
  }

  private void add(Body body, Value value) {
    if (varying.add(value)) {
      waiting.add(new Varying(body, value));
    }
  }
}
