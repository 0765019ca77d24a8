package dev.settle.dataflow.index;

import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A flow graph, frozen into dense numbers. A <em>node</em> is a value in one calling context, a
 * value under a guard, or the hub of an unknown op. The graph caches its index until its flow
 * changes, and every analysis shares it. {@link IndexBuilder} fills it, and after that it only
 * gains tables that are derived on demand, unless an {@link IndexEditor} patches it for its only
 * holder.
 */
public final class Index implements OpGraph.Cache {
  /**
   * Which index of a graph.
   *
   * @param depth how many calls deep callers are kept apart
   * @param conditional whether an analysis may close edges, so that single ops can be dead
   * @param local whether calls are left unfollowed
   * @param refined whether an analysis narrows values under guards, so that those need sigma nodes
   */
  public record Key(int depth, boolean conditional, boolean local, boolean refined) {
    // The generated methods are linked on first use, which costs a short run a tenth of its time.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && depth == key.depth
          && conditional == key.conditional
          && local == key.local
          && refined == key.refined;
    }

    @Override
    public int hashCode() {
      return conditional ? ~depth : depth;
    }
  }

  private final FlowGraph flow;
  private final Key key;
  private final CallContext.Root root;
  private final OpInstances instances;
  private final List<ControlPoint> points = new ArrayList<>();
  private final List<EdgeTerm> forwardTerms = new ArrayList<>();
  private final List<EdgeTerm> backwardTerms = new ArrayList<>();
  private final BitSet control = new BitSet();
  private final ControlFlow controlFlow = new ControlFlow();
  private final SortedSet<String> opsOfUnknownFlow = new TreeSet<>();

  /** By id. A value that is not in the graph leaves a gap. */
  private final @Nullable Value[] rootValues;

  // The nodes after those: copies of values in other contexts or under guards, and hubs, which have
  // no value.
  private final List<@Nullable Value> copiedValues = new ArrayList<>();
  private final List<CallContext> copyContexts = new ArrayList<>();

  // Most of these stay small. Primitive maps would cost a first solve 40 ms in loading classes.
  private final Map<Integer, IntArrayList> nodeCopies = new HashMap<>();
  private final Map<Integer, IntArrayList> instanceCopies = new HashMap<>();
  private final SigmaNodes sigmas = new SigmaNodes();
  private final Map<Integer, CallJump> callJumps = new HashMap<>();
  private final Map<Integer, Map<Op, CallContext>> calleeContexts = new HashMap<>();
  private final Map<Integer, Integer> hubs = new HashMap<>();
  private final Map<Direction, Terms> terms = new EnumMap<>(Direction.class);
  private final Map<Object, Object> derived = new HashMap<>();

  private final Map<Op, List<CallContext>> functionCopies = new HashMap<>();
  private final AtomicInteger holders = new AtomicInteger();
  private @Nullable GuardedBlocks guarded;

  Index(FlowGraph flow, Key key) {
    OpGraph graph = flow.program();
    this.flow = flow;
    this.key = key;
    this.root = new CallContext.Root(this, graph);
    this.instances = new OpInstances(graph.opIdBound());
    this.rootValues = new Value[graph.valueIdBound()];
    points.addAll(Collections.nCopies(graph.blockIdBound(), ControlPoint.Gap.OPEN));
  }

  /** Returns the index of a graph as it is now. */
  public static Index of(OpGraph graph, Key key) {
    Index index = graph.cached(key, Index.class, () -> unshared(graph, key));
    index.holders.incrementAndGet();
    return index;
  }

  /** Builds an index that the graph does not cache, so that no other solution comes to hold it. */
  public static Index unshared(OpGraph graph, Key key) {
    return new IndexBuilder(graph, key).build();
  }

  /** Returns whether {@link #of} has given this index out more than once. */
  public boolean isShared() {
    return holders.get() > 1;
  }

  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return flow.isOutdatedBy(op, attribute, before);
  }

  public OpGraph graph() {
    return flow.program();
  }

  public Key key() {
    return key;
  }

  public OpInstances instances() {
    return instances;
  }

  public ControlFlow controlFlow() {
    return controlFlow;
  }

  /** Returns the nodes of control edges. It is not a copy. */
  public BitSet control() {
    return control;
  }

  public SortedSet<String> opsOfUnknownFlow() {
    return Collections.unmodifiableSortedSet(opsOfUnknownFlow);
  }

  CallContext root() {
    return root;
  }

  FlowGraph flows() {
    return flow;
  }

  void noteCallees(int call, Map<Op, CallContext> callees) {
    if (key.depth() > 0 && !callees.isEmpty()) {
      calleeContexts.put(call, callees);
    }
  }

  /** Returns the context in which an op of declared flow runs one of its callees. */
  CallContext calleeContext(CallContext caller, Op call, Op callee) {
    return calleeContexts.getOrDefault(caller.instance(call), Map.of()).getOrDefault(callee, root);
  }

  void noteCopy(Op function, CallContext context) {
    functionCopies.computeIfAbsent(function, unused -> new ArrayList<>(1)).add(context);
  }

  /** Returns the contexts of a function other than the root. Any other op has none. */
  List<CallContext> copiesOf(Op function) {
    return functionCopies.getOrDefault(function, List.of());
  }

  void noteGuards(GuardedBlocks blocks) {
    guarded = blocks;
  }

  /** Returns whether a guard around a use narrows its value, which then needs a sigma node. */
  boolean isNarrowed(Use use) {
    return guarded != null && guarded.innermost(use.value(), use.user().block()).isPresent();
  }

  /** Drops the instances of an op and, if it is erased, the values of its results' nodes. */
  void forget(Op op) {
    root.setInstance(op, -1);
    instanceCopies.remove(op.id());
    for (Value result : op.isErased() ? op.results() : List.<Value>of()) {
      int node = root.node(result);
      if (node < rootValues.length) {
        rootValues[node] = null;
      } else {
        copiedValues.set(node - rootValues.length, null);
      }
    }
  }

  /** Leaves a gap, so that the next node to be added gets the given number. */
  void skipNodesUpTo(int next) {
    int count = next - nodeCount();
    copiedValues.addAll(Collections.nCopies(count, null));
    copyContexts.addAll(Collections.nCopies(count, root));
  }

  /** Notes where a value is defined, and returns its node. */
  int define(Value value, CallContext context) {
    int node = context.node(value);
    if (node < rootValues.length) {
      rootValues[node] = value;
    }
    if (value.type().isControl()) {
      control.set(node);
    }
    return node;
  }

  int addCopy(Value value, CallContext context) {
    int node = addNode(value, context);
    nodeCopies.computeIfAbsent(value.id(), id -> new IntArrayList()).add(node);
    return node;
  }

  /** Adds a node that stands for a value besides the value's own. */
  int addNode(Value value, CallContext context) {
    copiedValues.add(value);
    copyContexts.add(context);
    return nodeCount() - 1;
  }

  void add(EdgeTerm.Sigma term) {
    add(Direction.FORWARD, term);
    sigmas.add(term);
  }

  public SigmaNodes sigmas() {
    return sigmas;
  }

  /**
   * Returns where an analysis keeps the fact of a node. A backward one has none at a sigma node, so
   * the value's own node stands in.
   */
  public int holder(int node, Direction direction) {
    return direction == Direction.BACKWARD && sigmas.contains(node)
        ? context(node).node(Objects.requireNonNull(value(node)))
        : node;
  }

  void addCopy(Op op, int instance) {
    instanceCopies.computeIfAbsent(op.id(), id -> new IntArrayList()).add(instance);
  }

  /** Returns the hub of an op instance whose flow is unknown, adding it on the first call. */
  int hub(int instance) {
    if (!hubs.containsKey(instance)) {
      hubs.put(instance, nodeCount());
      copiedValues.add(null);
      copyContexts.add(root);
    }
    return hubIfAny(instance);
  }

  /** Returns the hub of an op instance, or -1 if it has none. */
  public int hubIfAny(int instance) {
    return hubs.getOrDefault(instance, -1);
  }

  void noteUnknownFlow(Op op) {
    opsOfUnknownFlow.add(op.name());
  }

  int addPoint(ControlPoint point) {
    points.add(point);
    return points.size() - 1;
  }

  /** Gives a block its control point, and returns the number of that. */
  int define(Block block, CallContext context) {
    int point = context.point(block);
    points.set(point, new ControlPoint.OfBlock());
    return point;
  }

  ControlPoint.OfBlock pointOf(CallContext context, Block block) {
    return (ControlPoint.OfBlock) points.get(context.point(block));
  }

  public ControlPoint point(int number) {
    return points.get(number);
  }

  void noteCallJump(int point, CallJump jump) {
    callJumps.put(point, jump);
  }

  /** Returns how the jump at a point crosses a call, or null if it does not. */
  public @Nullable CallJump callJump(int point) {
    return callJumps.get(point);
  }

  public int pointCount() {
    return points.size();
  }

  void add(Direction direction, EdgeTerm term) {
    edgeTerms(direction).add(term);
  }

  /** Adds a boundary at which a value comes in from unseen code. */
  void addIncoming(CallContext context, Value value, int point) {
    Boundary boundary = new Boundary(value, Optional.empty());
    forwardTerms.add(new EdgeTerm.AtBoundary(boundary, context.node(value), point));
  }

  /** Adds a boundary at which a value goes out to unseen code. */
  void addOutgoing(CallContext context, Use use) {
    Boundary boundary = new Boundary(use.value(), Optional.of(use));
    int point = instances.point(context.instance(use.user()));
    backwardTerms.add(new EdgeTerm.AtBoundary(boundary, context.node(use.value()), point));
  }

  List<EdgeTerm> edgeTerms(Direction direction) {
    return switch (direction) {
      case FORWARD -> forwardTerms;
      case BACKWARD -> backwardTerms;
      case BOTH -> Stream.concat(forwardTerms.stream(), backwardTerms.stream()).toList();
    };
  }

  /** Returns the number of nodes that are numbered by the ids of their values. They come first. */
  public int valueCount() {
    return rootValues.length;
  }

  int nodeCount() {
    return rootValues.length + copiedValues.size();
  }

  /** Returns the value of a node, or null for a gap, a hub or a join node. */
  public @Nullable Value value(int node) {
    if (node < rootValues.length) {
      return rootValues[node];
    }
    return node < nodeCount() ? copiedValues.get(node - rootValues.length) : null;
  }

  boolean isInRoot(int node) {
    return context(node) == root;
  }

  CallContext context(int node) {
    return node < rootValues.length ? root : copyContexts.get(node - rootValues.length);
  }

  public List<Op> callers(int node) {
    return context(node).callers;
  }

  /** Returns the point of the block or the op that defines a node's value. */
  public int pointOf(Value value, int node) {
    return value instanceof Value.Argument argument
        ? context(node).point(argument.block())
        : instances.point(context(node).instance(value.owner()));
  }

  public boolean has(Value value) {
    int node = root.nodeIfAny(value);
    return node >= 0 && value(node) == value;
  }

  /** Returns the node of a value that this index has, in the context with no callers. */
  public int rootNode(Value value) {
    return root.nodeIfAny(value);
  }

  public boolean has(Op op) {
    return root.instance(op) >= 0 && instances.op(root.instance(op)) == op;
  }

  /** Returns whether a use, by an op that this index {@link #has(Op)}, is as it was then. */
  public boolean isOperand(Use use) {
    int instance = root.instance(use.user());
    int port = instances.operandPort(instance, use.index());
    return port < instances.outputPort(instance, 0) && value(instances.node(port)) == use.value();
  }

  /** Returns the value's node in each context. */
  public IntList nodes(Value value) {
    return withCopies(rootNode(value), nodeCopies.get(value.id()));
  }

  /** Returns the op's instance in each context. */
  public IntList instances(Op op) {
    return withCopies(root.instance(op), instanceCopies.get(op.id()));
  }

  /** Adds to a set every instance of those of some ops that this index has. */
  public void addInstances(List<Op> ops, BitSet to) {
    for (Op op : ops) {
      if (has(op)) {
        to.set(root.instance(op));
      }
    }
    if (!instanceCopies.isEmpty()) {
      ops.stream().filter(this::has).forEach(op -> instances(op).forEach(to::set));
    }
  }

  private static IntList withCopies(int original, @Nullable IntList copies) {
    IntArrayList all = IntArrayList.newListWith(original);
    return copies == null ? all : all.withAll(copies);
  }

  public synchronized Terms terms(Direction direction) {
    return terms.computeIfAbsent(direction, way -> new Terms(this, way, false));
  }

  /** Returns the terms of the directions that have been asked for. */
  Collection<Terms> builtTerms() {
    return terms.values();
  }

  /** Returns the forward terms together with those of control dependence. */
  public Terms termsWithControl() {
    return derived(ControlTerms.class, Terms.class, () -> new Terms(this, Direction.FORWARD, true));
  }

  /** Returns a table that depends only on this index and on {@code name}, building it once. */
  public synchronized <D> D derived(Object name, Class<D> type, Supplier<D> build) {
    Object table = derived.get(name);
    if (table == null) {
      table = build.get();
      derived.put(name, table);
    }
    return type.cast(table);
  }
}
