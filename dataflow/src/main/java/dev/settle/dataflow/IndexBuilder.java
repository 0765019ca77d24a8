package dev.settle.dataflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.OpFlow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Walks a graph once for each calling context, and fills an {@link Index}. */
final class IndexBuilder {
  /** Contexts can multiply with each level, so their total size has a limit. */
  private static final int MOST_COPIED_OPS = 10_000_000;

  private record Pending(Instance instance, Block block, boolean runsOnArrival) {}

  private final Index index;
  private final Sites sites;
  private final FlowTable flows;
  private final Deque<Pending> blocks = new ArrayDeque<>();
  private final List<DeclaredFlow> declared = new ArrayList<>();
  private final Set<Op> entryPoints = new LinkedHashSet<>();

  /** Keyed by the calls that lead to a function, followed by the function. */
  private final Map<List<Op>, Instance> copies = new HashMap<>();

  IndexBuilder(OpGraph graph, Index.Key key) {
    index = new Index(graph, key);
    sites = index.sites;
    flows = FlowTable.of(graph);
  }

  Index build() {
    Gate.OfBlock outside = new Gate.OfBlock();
    outside.isEntryPoint = true;
    addOp(index.root, index.graph.module(), index.addGate(outside), false);
    while (!blocks.isEmpty()) {
      SolverException.throwIfInterrupted();
      addBlock(blocks.removeFirst());
    }
    // An edge may start from an op that comes later, so edges wait until all ops have sites.
    declared.forEach(DeclaredFlow::connect);
    entryPoints.forEach(function -> openToCallers(new Func(function)));
    declared.forEach(DeclaredFlow::restoreReads);
    return index;
  }

  private void addBlock(Pending pending) {
    Instance instance = pending.instance();
    int gate = instance.gate(pending.block());
    index.gates.set(gate, new Gate.OfBlock());
    for (Value argument : pending.block().arguments()) {
      index.define(argument, instance);
    }
    for (Op op : pending.block()) {
      addOp(instance, op, gate, pending.runsOnArrival());
    }
  }

  private void addOp(Instance instance, Op op, int gate, boolean runsOnArrival) {
    int site = sites.add(op, gate);
    instance.setSite(op, site);
    for (int i = 0; i < op.operandCount(); i++) {
      sites.addPort(instance.node(op.operand(i)));
    }
    for (int i = 0; i < op.resultCount(); i++) {
      sites.addPort(index.define(op.result(i), instance));
    }
    Optional<OpFlow> flow = flows.get(op);
    if (flow.isPresent() || !isPlain(op)) {
      addFlow(instance, op, flow, runsOnArrival);
    } else if (runsOnArrival) {
      awaitInputs(instance, op, Optional.empty());
    }
  }

  private static boolean isPlain(Op op) {
    return op.regions().isEmpty()
        && op.successors().isEmpty()
        && op.attributes().symbols().isEmpty();
  }

  private void addFlow(Instance instance, Op op, Optional<OpFlow> flow, boolean runsOnArrival) {
    DeclaredFlow edges = new DeclaredFlow(index, this, instance, op);
    declared.add(edges);
    if (flow.isPresent()) {
      DeclaredFlow.regionArguments(op).forEach(argument -> sites.addPort(instance.node(argument)));
      edges.describe(flow.get());
    } else if (!op.has(Trait.FUNCTION)) {
      edges.assumeUnknown();
    } else if (index.key.local() || new Func(op).isPublic()) {
      entryPoints.add(op);
    }
    for (Attribute.Symbol mention : edges.mentionsThatAreNoCalls()) {
      Func.resolve(op, mention).ifPresent(function -> entryPoints.add(function.op()));
    }
    if (runsOnArrival) {
      awaitInputs(instance, op, edges.sufficientInputs());
    }
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        // With no analysis to close edges, every input arrives, so ops need no gates of their own.
        blocks.add(new Pending(instance, block, index.key.conditional() && edges.isGraph(block)));
      }
    }
  }

  /** Gives an op of a TensorFlow graph its own gate. The fetch at the end hands on what it has. */
  private void awaitInputs(Instance instance, Op op, Optional<List<Use>> anyOf) {
    if (op.next().isEmpty()) {
      return;
    }
    IntArrayList inputs = new IntArrayList(op.operandCount());
    for (Use input : anyOf.orElseGet(() -> operandsAndCaptures(op))) {
      inputs.add(instance.node(input.value()));
    }
    int site = instance.site(op);
    Gate gate = new Gate.OnArrival(sites.gate(site), inputs, anyOf.isPresent());
    sites.setGate(site, index.addGate(gate));
  }

  private static List<Use> operandsAndCaptures(Op op) {
    if (op.regions().isEmpty()) {
      return op.inputs();
    }
    List<Use> inputs = new ArrayList<>();
    for (Op inner : op.preOrder()) {
      inputs.addAll(inner.inputs());
    }
    inputs.removeIf(input -> input.value().owner().isWithin(op));
    return inputs;
  }

  /** Makes a function reached, with unknown arguments and unknown readers of its results. */
  private void openToCallers(Func function) {
    if (!function.hasBody()) {
      return;
    }
    int gate = index.root.gate(function.entry());
    ((Gate.OfBlock) index.gates.get(gate)).isEntryPoint = true;
    function.arguments().forEach(argument -> addIncoming(index.root, argument, gate));
    for (Op exit : function.returns()) {
      for (Use result : exit.inputs()) {
        addOutgoing(index.root, result);
        sites.setCarried(sites.operandPort(index.root.site(exit), result.index()), true);
      }
    }
  }

  /** Adds a boundary at which a value comes in from unseen code. */
  void addIncoming(Instance instance, Value value, int gate) {
    Boundary boundary = new Boundary(value, Optional.empty());
    index.forwardCrossings.add(new Crossing.AtBoundary(boundary, instance.node(value), gate));
  }

  /** Adds a boundary at which a value goes out to unseen code. */
  void addOutgoing(Instance instance, Use use) {
    Boundary boundary = new Boundary(use.value(), Optional.of(use));
    int gate = sites.gate(instance.site(use.user()));
    index.backwardCrossings.add(
        new Crossing.AtBoundary(boundary, instance.node(use.value()), gate));
  }

  /** Returns the instance of {@code callee} that a call reaches: one for each string of calls. */
  Instance instanceOf(Func callee, Instance caller, Op call) {
    int depth = index.key.context();
    if (depth == 0) {
      return index.root;
    }
    List<Op> calls = new ArrayList<>(caller.callers);
    calls.add(call);
    List<Op> latest = List.copyOf(calls.subList(Math.max(0, calls.size() - depth), calls.size()));
    List<Op> key = new ArrayList<>(latest);
    key.add(callee.op());
    return copies.computeIfAbsent(key, unused -> copy(callee, latest));
  }

  private Instance copy(Func callee, List<Op> callers) {
    if (sites.count() + copies.size() - index.graph.opIdBound() > MOST_COPIED_OPS) {
      throw new SolverException(
          SolverException.Kind.TOO_MANY_CONTEXTS,
          "a context of %d calls needs more than the limit of %d copied ops; use a smaller one"
              .formatted(index.key.context(), MOST_COPIED_OPS));
    }
    Instance instance = new Instance.Copy(index, callers);
    for (Block block : callee.op().region(0).blocks()) {
      blocks.add(new Pending(instance, block, false));
    }
    return instance;
  }
}
