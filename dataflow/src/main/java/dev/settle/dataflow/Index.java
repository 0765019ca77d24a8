package dev.settle.dataflow;

import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An op graph and its flow, frozen into dense numbers. A <em>node</em> is a value in one calling
 * context. The graph caches its index until its structure changes, and every analysis shares it.
 * {@link IndexBuilder} fills it, and after that it only gains tables that it derives on demand.
 */
final class Index implements OpGraph.Cache {
  /**
   * Which index of a graph.
   *
   * @param context how many calls deep callers are kept apart
   * @param conditional whether an analysis may close edges, so that single ops can be dead
   * @param local whether calls are left unfollowed
   */
  record Key(int context, boolean conditional, boolean local) {
    // The generated methods are linked on first use, which costs a short run a tenth of its time.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && context == key.context
          && conditional == key.conditional
          && local == key.local;
    }

    @Override
    public int hashCode() {
      return conditional ? ~context : context;
    }
  }

  final OpGraph graph;
  final Key key;
  final Instance root;
  final Sites sites;
  final List<Gate> gates = new ArrayList<>();
  final List<Crossing> forwardCrossings = new ArrayList<>();
  final List<Crossing> backwardCrossings = new ArrayList<>();

  /** The nodes of control edges. */
  final BitSet control = new BitSet();

  /** By id. A value that is not in the graph leaves a gap. */
  private final @Nullable Value[] rootValues;

  private final List<Value> copiedValues = new ArrayList<>();
  private final List<Instance> copyInstances = new ArrayList<>();
  private final IntObjectHashMap<IntArrayList> nodeCopies = new IntObjectHashMap<>();
  private final IntObjectHashMap<IntArrayList> siteCopies = new IntObjectHashMap<>();
  private final Map<Direction, Terms> terms = new EnumMap<>(Direction.class);
  private @Nullable Reachability structuralReachability;
  private @Nullable Schedule conditionalSchedule;

  Index(OpGraph graph, Key key) {
    this.graph = graph;
    this.key = key;
    this.root = new Instance.Root(graph);
    this.sites = new Sites(graph.opIdBound());
    this.rootValues = new Value[graph.valueIdBound()];
    for (int block = 0; block < graph.blockIdBound(); block++) {
      gates.add(Gate.Gap.OPEN);
    }
  }

  static Index of(OpGraph graph, Key key) {
    return graph.cached(key, Index.class, () -> new IndexBuilder(graph, key).build());
  }

  /** Flow never depends on a device, nor on the attributes of a plain op that names no function. */
  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return !attribute.equals(Op.DEVICE)
        && (FlowTable.of(graph).get(op).isPresent()
            || !op.regions().isEmpty()
            || !before.symbols().equals(op.attributes().symbols()));
  }

  /** Notes where a value is defined, and returns its node. */
  int define(Value value, Instance instance) {
    int node = instance.node(value);
    if (node < rootValues.length) {
      rootValues[node] = value;
    }
    if (value.type().isControl()) {
      control.set(node);
    }
    return node;
  }

  int addCopy(Value value, Instance instance) {
    int node = nodeCount();
    copiedValues.add(value);
    copyInstances.add(instance);
    nodeCopies.getIfAbsentPut(value.id(), IntArrayList::new).add(node);
    return node;
  }

  void addCopy(Op op, int site) {
    siteCopies.getIfAbsentPut(op.id(), IntArrayList::new).add(site);
  }

  int addGate(Gate gate) {
    gates.add(gate);
    return gates.size() - 1;
  }

  int nodeCount() {
    return rootValues.length + copiedValues.size();
  }

  /** Returns the value of a node, or null for a gap or a junction. */
  @Nullable Value value(int node) {
    if (node < rootValues.length) {
      return rootValues[node];
    }
    return node < nodeCount() ? copiedValues.get(node - rootValues.length) : null;
  }

  private Instance instance(int node) {
    return node < rootValues.length ? root : copyInstances.get(node - rootValues.length);
  }

  List<Op> callers(int node) {
    return instance(node).callers;
  }

  /** Returns the gate of the block or the op that defines a node's value. */
  int gateOf(Value value, int node) {
    return value instanceof Value.Argument argument
        ? instance(node).gate(argument.block())
        : sites.gate(instance(node).site(value.owner()));
  }

  boolean has(Value value) {
    return value.id() < rootValues.length && rootValues[value.id()] == value;
  }

  boolean has(Op op) {
    return root.site(op) >= 0 && sites.op(root.site(op)) == op;
  }

  /** Returns the value's node in each context. */
  IntList nodes(Value value) {
    return withCopies(value.id(), nodeCopies.get(value.id()));
  }

  /** Returns the op's site in each context. */
  IntList sites(Op op) {
    return withCopies(root.site(op), siteCopies.get(op.id()));
  }

  private static IntList withCopies(int original, @Nullable IntList copies) {
    IntArrayList all = IntArrayList.newListWith(original);
    return copies == null ? all : all.withAll(copies);
  }

  synchronized Terms terms(Direction direction) {
    return terms.computeIfAbsent(direction, way -> new Terms(this, way));
  }

  /** Returns what is reached when every guard passes. */
  synchronized Reachability structuralReachability() {
    if (structuralReachability == null) {
      structuralReachability = Reachability.structural(this);
    }
    return structuralReachability;
  }

  /** Returns the order of values and gates together. */
  synchronized Schedule conditionalSchedule() {
    if (conditionalSchedule == null) {
      conditionalSchedule = Reachability.conditionalSchedule(this);
    }
    return conditionalSchedule;
  }
}
