package dev.settle.placer.repair;

import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.alg.util.UnionFind;
import org.tensorflow.proto.DataType;

/**
 * Splits a model into parts that can be repaired separately.
 *
 * <p>References, resources and datasets join nodes into a {@link ResourceGroup}, which no edit can
 * split. {@code _class} ties and inherited requests connect those groups into a {@link Component},
 * and an edit in one component affects no other. A function counts once, however often it is
 * called. That joins more than TensorFlow does, which makes a search longer but never wrong.
 */
final class Decomposition {
  /** Disjoint sets of nodes, values and bodies. Most are alone, and those are not stored. */
  private static final class Partition extends UnionFind<Object> {
    Partition() {
      super(Set.of());
    }

    void join(Object one, Object other) {
      for (Object element : List.of(one, other)) {
        if (!getParentMap().containsKey(element)) {
          addElement(element);
        }
      }
      union(one, other);
    }

    Object keyOf(Object element) {
      return getParentMap().containsKey(element) ? find(element) : element;
    }
  }

  private final Model model;
  private final Partition groups = new Partition();
  private final Partition components = new Partition();
  private final Set<Node> followers = new HashSet<>();
  private final List<Value> handedOver = new ArrayList<>();
  private final Set<Object> crossCallGroups = new HashSet<>();
  private final Set<Body> joinedBodies = new HashSet<>();

  Decomposition(Model model) {
    this.model = model;
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        addEdges(node);
        addFunctions(node);
        for (String label : node.colocations()) {
          body.node(label).ifPresent(target -> components.join(node, target));
        }
      }
    }
    handedOver.forEach(handle -> crossCallGroups.add(groups.keyOf(handle)));
  }

  /** Returns a key that is equal for the nodes of one group. */
  Object groupOf(Node node) {
    return groups.keyOf(node);
  }

  /** Returns a key that is equal for the nodes of one component. */
  Object componentOf(Node node) {
    return components.keyOf(node);
  }

  /**
   * Returns whether a node is bound to an input, whose request then overrides a conflicting one.
   */
  boolean follows(Node node) {
    return followers.contains(node);
  }

  /**
   * Returns whether a node's group reaches into a function that is placed only after its caller.
   * The Placer never sees all of such a group at once, so it places each variable in it separately.
   */
  boolean crossesCall(Node node) {
    return crossCallGroups.contains(groupOf(node));
  }

  private void bind(Object one, Object other) {
    groups.join(one, other);
    components.join(one, other);
  }

  private void addEdges(Node node) {
    boolean bindsHandles = bindsHandles(node);
    for (int input = 0; input < node.inputCount(); input++) {
      DataType type = node.inputType(input);
      Optional<Node> dataset =
          type == DataType.DT_VARIANT && isDataset(node)
              ? node.source(input).filter(Decomposition::isDataset)
              : Optional.empty();
      if (dataset.isPresent()) {
        bind(node, dataset.get());
        followers.add(node);
      } else if (bindsHandles && DataTypes.isHandle(type)) {
        bind(node, node.op().operand(input));
        followers.add(node);
      } else if (DataTypes.isHandle(type)
          && !isLowered(node)
          && !model.functionsOf(node).isEmpty()) {
        handedOver.add(node.op().operand(input));
        if (node.mustCompile()) {
          bind(node, node.op().operand(input));
        }
      }
    }
    for (int output = 0; output < node.outputCount(); output++) {
      Value result = node.op().result(output);
      if (DataTypes.isHandle(node.outputType(output))
          && (bindsHandles || model.functionsOf(node).isEmpty())) {
        bind(node, result);
      }
    }
  }

  private static boolean bindsHandles(Node node) {
    return !OpRegistry.standard().has(node.type(), Category.EXEMPT) && !isLowered(node);
  }

  private static boolean isLowered(Node node) {
    return node.op().attributes().isTrue("_lower_using_switch_merge");
  }

  private static boolean isDataset(Node node) {
    return OpRegistry.standard().has(node.type(), Category.DATASET);
  }

  private void addFunctions(Node node) {
    for (Body function : model.functionsOf(node)) {
      bindHandles(node.op().operands(), function.function().arguments());
      bindHandles(node.op().results(), function.results());
      boolean handsDownRequest = !node.device().isEmpty() && !placesItsBody(node);
      if (handsDownRequest || node.mustCompile()) {
        components.join(node, function);
        joinAllRunBy(function);
      }
    }
  }

  private static boolean placesItsBody(Node node) {
    return CallKind.of(node) == CallKind.PARTITIONED || node.type().equals("TPUPartitionedCall");
  }

  /** The last arguments of a function are always the last inputs of its node. */
  private void bindHandles(List<Value> outside, List<Value> inside) {
    List<Value> outer = outside.stream().filter(value -> value.isResource()).toList();
    List<Value> inner = inside.stream().filter(value -> value.isResource()).toList();
    for (int back = 1; back <= Math.min(outer.size(), inner.size()); back++) {
      bind(outer.get(outer.size() - back), inner.get(inner.size() - back));
    }
  }

  /** Puts all that a function runs into one component. */
  private void joinAllRunBy(Body function) {
    Deque<Body> waiting = new ArrayDeque<>(List.of(function));
    while (!waiting.isEmpty()) {
      Body body = waiting.pop();
      components.join(function, body);
      if (joinedBodies.add(body)) {
        for (Node node : body.nodes()) {
          components.join(function, node);
          waiting.addAll(model.functionsOf(node));
        }
      }
    }
  }
}
