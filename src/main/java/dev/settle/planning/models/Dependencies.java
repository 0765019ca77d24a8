package dev.settle.planning.models;

import dev.settle.graph.Value;
import dev.settle.planning.models.BodyInstance.CallSite;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.tensorflow.proto.OpDef.ArgDef;

/** Finds the edges among the tasks of an {@link Expansion}, which form no cycle. */
final class Dependencies {
  /** The port of an edge that carries nothing. */
  static final int CONTROL = -1;

  /**
   * An edge.
   *
   * @param binds whether its ends must share a device, for a reason that the colocation groups of
   *     one body do not show
   * @param isBackward whether it closes a loop, and so is no dependency
   */
  record Dependency(int source, int port, int target, boolean binds, boolean isBackward) {}

  private final List<Dependency> dependencies = new ArrayList<>();

  private Dependencies() {}

  static List<Dependency> of(Expansion expansion) {
    Dependencies found = new Dependencies();
    for (BodyInstance copy : expansion.copies) {
      copy.nodes().forEach(node -> found.connect(copy, node));
    }
    return found.dependencies;
  }

  /** Returns whether no other node of its body feeds a node. */
  static boolean isSource(Node node) {
    for (int operand = 0; operand < node.op().operandCount(); operand++) {
      if (node.source(operand).isPresent()) {
        return false;
      }
    }
    return true;
  }

  private void connect(BodyInstance copy, Node node) {
    CallSite site = copy.sites.get(node);
    boolean hasStart = site != null && site.start() != BodyInstance.NONE;
    int receiver = site != null && hasStart ? site.start() : copy.task(node);
    int inputs = node.inputCount();
    for (int operand = 0; operand < node.op().operandCount(); operand++) {
      if (operand >= inputs) {
        node.source(operand).ifPresent(awaited -> order(copy.task(awaited), receiver));
      } else if (site == null || !site.isPlain()) {
        read(
            copy,
            node.op().operand(operand),
            receiver,
            DataTypes.isHandle(node.inputType(operand)));
      }
    }
    if (copy.gate != BodyInstance.NONE && (site != null || isSource(node))) {
      order(copy.gate, receiver);
    }
    if (site != null) {
      site.callees().forEach(callee -> await(site, callee));
      for (int i = 1; i < site.callees().size(); i++) {
        follow(site, site.callees().get(i - 1), site.callees().get(i));
      }
    }
  }

  /** Makes a branch that has a start of its own wait for the branch before it. */
  private void follow(CallSite site, BodyInstance earlier, BodyInstance later) {
    if (later.gate != earlier.gate) {
      dependencies.add(new Dependency(site.start(), CONTROL, later.gate, true, false));
      earlier.nodes().stream()
          .filter(node -> node.consumers().isEmpty())
          .forEach(node -> order(earlier.task(node), later.gate));
    }
  }

  /** Makes a node's own task wait for one of its functions. */
  private void await(CallSite site, BodyInstance callee) {
    int end = site.owner().task(site.node());
    if (site.start() != BodyInstance.NONE) {
      dependencies.add(new Dependency(site.start(), CONTROL, end, !site.isPlain(), false));
    }
    List<ArgDef> outputs = callee.placed.body().definition().orElseThrow().getOutputArgList();
    List<Value> results = callee.placed.body().results();
    for (int i = 0; i < Math.min(results.size(), outputs.size()); i++) {
      // Inlining ties even a plain call to the resources that it returns.
      boolean isHandle = DataTypes.isHandle(outputs.get(i).getType());
      if (isHandle || !site.isPlain()) {
        read(callee, results.get(i), end, isHandle);
      }
    }
    for (Node node : callee.nodes()) {
      if (node.consumers().isEmpty()) {
        order(callee.task(node), end);
      }
    }
  }

  private void order(int earlier, int later) {
    dependencies.add(new Dependency(earlier, CONTROL, later, false, false));
  }

  /**
   * Follows a value through the arguments and results of plain calls, to the task that makes it.
   */
  private void read(BodyInstance reader, Value read, int target, boolean isHandle) {
    BodyInstance copy = reader;
    Value value = read;
    while (true) {
      Optional<Node> producer = value.definingOp().flatMap(Node::find);
      if (producer.isEmpty()) {
        CallSite caller = Objects.requireNonNull(copy.caller);
        int input = BodyInstance.firstInput(caller.node(), copy.placed) + value.index();
        if (!caller.isPlain()) {
          dependencies.add(new Dependency(caller.start(), input, target, isHandle, false));
          return;
        }
        copy = caller.owner();
        value = caller.node().op().operand(input);
        continue;
      }
      CallSite site = copy.sites.get(producer.get());
      if (site == null || !site.isPlain() || value.index() >= resultsOf(site).size()) {
        boolean isBackward = Loops.is(producer.get(), "NextIteration");
        dependencies.add(
            new Dependency(
                copy.task(producer.get()),
                value.index(),
                target,
                isHandle || isBackward,
                isBackward));
        return;
      }
      copy = site.callees().get(0);
      value = resultsOf(site).get(value.index());
    }
  }

  private static List<Value> resultsOf(CallSite call) {
    return call.callees().get(0).placed.body().results();
  }
}
