package dev.settle.planning.models;

import dev.settle.graph.Value;
import dev.settle.planning.models.BodyInstance.CallSite;
import dev.settle.tensorflow.Node;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.OpDef;

/**
 * Finds the tasks of an {@link Expansion} that a step needs, as TensorFlow prunes a graph. A
 * function keeps what leads to a result that is used, to a control output or to a side effect.
 */
final class Pruning {
  /** Stateful ops that TensorFlow drops all the same when nothing uses them. */
  private static final Set<String> READS =
      Set.of("ReadVariableOp", "ResourceGather", "ResourceGatherNd");

  private record Demand(BodyInstance copy, Value value) {}

  private final Expansion expansion;
  private final Set<Value> feeds;
  private final BitSet running = new BitSet();
  private final BitSet present = new BitSet();
  private final Deque<NodeInstance> nodes = new ArrayDeque<>();
  private final Deque<Demand> demands = new ArrayDeque<>();

  Pruning(Expansion expansion, Endpoints endpoints) {
    this.expansion = expansion;
    feeds = endpoints.feeds;
    BodyInstance main = expansion.copies.get(0);
    endpoints.targets.forEach(node -> run(main, node));
    endpoints.fetches.forEach(value -> demands.add(new Demand(main, value)));
    while (!nodes.isEmpty() || !demands.isEmpty()) {
      if (nodes.isEmpty()) {
        supply(demands.remove());
      } else {
        visit(nodes.remove());
      }
    }
    main.nodes().stream().filter(Work::isVariable).forEach(node -> present.set(main.task(node)));
    present.or(running);
  }

  /** Returns whether the step runs a task. */
  boolean runs(int task) {
    return running.get(task);
  }

  /**
   * Returns whether a task is planned. So is one whose output is fed, and a variable, which takes
   * up memory whether the step reads it or not.
   */
  boolean keeps(int task) {
    return present.get(task);
  }

  /** Returns the tasks that are planned. The problem numbers them in this order. */
  int[] kept() {
    return present.stream().toArray();
  }

  private void run(BodyInstance copy, Node node) {
    int task = copy.task(node);
    if (!running.get(task)) {
      running.set(task);
      nodes.add(expansion.instances.get(task));
    }
  }

  private void supply(Demand demand) {
    BodyInstance copy = demand.copy();
    Value value = demand.value();
    Optional<Node> producer = value.definingOp().flatMap(Node::find);
    if (producer.isEmpty()) {
      CallSite caller = Objects.requireNonNull(copy.caller);
      if (caller.isPlain()) {
        int input = BodyInstance.firstInput(caller.node(), copy.placed) + value.index();
        demands.add(new Demand(caller.owner(), caller.node().op().operand(input)));
      }
    } else if (feeds.contains(value)) {
      present.set(copy.task(producer.get()));
    } else {
      run(copy, producer.get());
      CallSite site = copy.sites.get(producer.get());
      if (site != null && site.isPlain() && !value.type().isControl()) {
        BodyInstance callee = site.callees().get(0);
        List<Value> results = callee.placed.body().results();
        if (value.index() < results.size()) {
          demands.add(new Demand(callee, results.get(value.index())));
        }
      }
    }
  }

  private void visit(NodeInstance instance) {
    BodyInstance copy = instance.copy();
    Node node = instance.node();
    CallSite site = copy.sites.get(node);
    // A plain call needs only the inputs that its body turns out to read.
    int first = site != null && site.isPlain() ? node.inputCount() : 0;
    for (int operand = first; operand < node.op().operandCount(); operand++) {
      demands.add(new Demand(copy, node.op().operand(operand)));
    }
    if (site != null) {
      site.callees().stream()
          .filter(callee -> !callee.isSkipped)
          .forEach(callee -> enter(site, callee));
    }
  }

  private void enter(CallSite site, BodyInstance callee) {
    if (callee.gate != BodyInstance.NONE) {
      running.set(callee.gate);
    }
    if (!site.isPlain()) {
      callee.placed.body().results().forEach(result -> demands.add(new Demand(callee, result)));
    }
    for (Node node : callee.nodes()) {
      if (isControlOutput(node) || hasSideEffect(node)) {
        run(callee, node);
      }
    }
  }

  private static boolean isControlOutput(Node node) {
    return node.op().resultCount() > node.outputCount()
        && node.op().result(node.outputCount()).uses().stream()
            .anyMatch(use -> Node.find(use.user()).isEmpty());
  }

  private static boolean hasSideEffect(Node node) {
    return !READS.contains(node.type())
        && node.signature().definition().map(OpDef::getIsStateful).orElse(false);
  }
}
