package dev.settle.jit.deadness;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * The body of a {@code tf_executor.graph} as a {@link SignalGraph}. Its ops are the nodes of a
 * TensorFlow file, or islands and the executor's own ops.
 */
final class OpSignals {
  /** The node that stands for all values from outside the body, which are always alive. */
  static final int OUTSIDE = 0;

  private static final String ISLAND = "tf_executor.island";
  private static final String BACK_EDGE = "tf_executor.NextIteration.Source";

  private final List<Role> roles = new ArrayList<>();

  /** For each node, its op. */
  private final List<Op> ops = new ArrayList<>();

  private final ObjectIntHashMap<Value> nodes = new ObjectIntHashMap<>();
  private final SignalGraph graph;

  OpSignals(Block body) {
    addNode(body.owner(), Role.Simple.ORDINARY);
    body.forEach(this::add);
    IntGraph inputs = IntGraph.of(ops.size(), 2 * ops.size(), this::addInputs);
    graph =
        new SignalGraph(
            roles, inputs, node -> node == OUTSIDE ? "an argument" : name(output(node)));
  }

  SignalGraph graph() {
    return graph;
  }

  /** Returns the node that a value is alive with, which may be {@link #OUTSIDE}. */
  int node(Value value) {
    return nodes.getIfAbsent(value, OUTSIDE);
  }

  /** Returns the first value of a node other than {@link #OUTSIDE}. */
  Value output(int node) {
    Op op = ops.get(node);
    if (roles.get(node) instanceof Role.Arm arm) {
      return op.result(arm.port());
    }
    return op.result(isSwitch(op) ? op.resultCount() - 1 : 0);
  }

  private void add(Op op) {
    if (op.resultCount() == 0) {
      return;
    }
    int own = addNode(op, role(op));
    op.results().forEach(result -> nodes.put(result, own));
    op.regionArguments().forEach(argument -> nodes.put(argument, own));
    for (Op inner : inside(op)) {
      inner.results().forEach(result -> nodes.put(result, own));
      inner.regionArguments().forEach(argument -> nodes.put(argument, own));
    }
    if (isSwitch(op)) {
      Value steering = op.operand(1);
      Role.Selector selector =
          new Role.Selector(
              steering,
              name(steering),
              Role.isIndexedSwitch(type(op)),
              steering.definingOp().map(OpSignals::constant).orElse(OptionalLong.empty()));
      List<Value> arms = op.results().stream().filter(arm -> !arm.type().isControl()).toList();
      for (Value arm : arms) {
        nodes.put(arm, addNode(op, new Role.Arm(selector, arm.index(), arms.size())));
      }
    }
  }

  private int addNode(Op op, Role role) {
    ops.add(op);
    roles.add(role);
    return ops.size() - 1;
  }

  private static List<Op> inside(Op op) {
    if (op.regions().isEmpty()) {
      return List.of();
    }
    return op.preOrder().stream().filter(inner -> !inner.equals(op)).toList();
  }

  private void addInputs(int node, IntArrayList to) {
    if (node == OUTSIDE) {
      return;
    }
    Op op = ops.get(node);
    List<Value> awaited = new ArrayList<>(op.operands());
    inside(op).forEach(inner -> awaited.addAll(inner.operands()));
    if (op.is(BACK_EDGE)) {
      for (Use token : op.result(1).uses()) {
        awaited.addAll(token.user().operands());
      }
    }
    boolean isMerge = roles.get(node) == Role.Simple.MERGE;
    for (Value value : awaited) {
      // An island's own values, and a back edge's token, are no inputs.
      if (node(value) != node && !(isMerge && value.type().isControl())) {
        to.add(node(value));
      }
    }
  }

  private static Role role(Op op) {
    if (op.is(BACK_EDGE)) {
      return Role.Simple.NEXT_ITERATION;
    }
    if (inside(op).stream().anyMatch(inner -> Role.of(type(inner)) == Role.Simple.RECEIVE)) {
      return Role.Simple.RECEIVE;
    }
    if (Role.isEnter(type(op))) {
      return new Role.Enter(op.attributes().text("frame_name").orElse(""));
    }
    return Role.of(type(op));
  }

  private static boolean isSwitch(Op op) {
    return Role.isSwitch(type(op)) && op.operandCount() >= 2;
  }

  /** Returns the name that TensorFlow has for an op, or none if it is of another dialect. */
  private static String type(Op op) {
    String name = op.name();
    boolean isTensorFlow = name.startsWith("tf.") || name.startsWith("tf_executor.");
    return isTensorFlow ? name.substring(name.indexOf('.') + 1) : "";
  }

  private static String name(Value value) {
    String name = value.toString();
    return name.endsWith(":0") ? name.substring(0, name.length() - ":0".length()) : name;
  }

  /** Returns the integer or boolean that a {@code Const} or an island around one gives. */
  static OptionalLong constant(Op op) {
    Optional<Op> source = Optional.of(op);
    if (op.is(ISLAND)) {
      source =
          op.region(0).exits().stream()
              .filter(yield -> yield.operandCount() == 1)
              .findFirst()
              .flatMap(yield -> yield.operand(0).definingOp());
    }
    return source
        .filter(definition -> definition.is("tf.Const"))
        .flatMap(definition -> definition.attributes().get("value", Attribute.Dense.class))
        .map(Attribute.Dense::integers)
        .filter(elements -> elements.size() == 1)
        .map(elements -> OptionalLong.of(elements.get(0)))
        .orElse(OptionalLong.empty());
  }
}
