package dev.settle.dataflow.index;

import dev.settle.dataflow.engine.Failures;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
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

/** Walks a flow graph once for each calling context, and fills an {@link Index}. */
final class IndexBuilder {
  private record Pending(CallContext context, Block block, boolean runsOnArrival) {}

  private record Assumption(CallContext context, Flow.Assumed flow) {}

  private final Index index;
  private final OpInstances instances;
  private final FlowGraph flows;
  private final Deque<Pending> blocks = new ArrayDeque<>();
  private final List<DeclaredFlowCompiler> declared = new ArrayList<>();
  private final List<Assumption> assumptions = new ArrayList<>();
  private final Set<Op> entryPoints = new LinkedHashSet<>();

  // Kept only if an analysis refines.
  private final List<Pending> addedBlocks = new ArrayList<>();
  private final List<Flow> rootFlows = new ArrayList<>();

  /** Keyed by the calls that lead to a function, followed by the function. */
  private final Map<List<Op>, CallContext> copies = new HashMap<>();

  IndexBuilder(OpGraph graph, Index.Key key) {
    flows = flowsOf(graph, key);
    index = new Index(flows, key);
    instances = index.instances();
  }

  static FlowGraph flowsOf(OpGraph graph, Index.Key key) {
    return key.local() ? FlowGraph.withinFunctions(graph) : FlowGraph.of(graph);
  }

  Index build() {
    if (index.key().depth() > 0) {
      new ContextSize(index.graph().module(), this::flowOf).requireRoomFor(index.key().depth());
    }
    ControlPoint.OfBlock outside = new ControlPoint.OfBlock();
    outside.makeEntryPoint();
    addOp(index.root(), index.graph().module(), index.addPoint(outside), false);
    while (!blocks.isEmpty()) {
      Failures.throwIfInterrupted();
      addBlock(blocks.removeFirst());
    }
    // An edge may start from an op that comes later, so edges wait until all ops have instances.
    SigmaCompiler sigmas = refineOperands();
    AssumedFlowCompiler assumed = new AssumedFlowCompiler(index);
    declared.forEach(compiler -> compiler.compile(assumed, sigmas));
    assumptions.forEach(unknown -> assumed.compile(unknown.context(), unknown.flow()));
    entryPoints.forEach(function -> openToCallers(new Func(function)));
    declared.forEach(DeclaredFlowCompiler::restoreReads);
    sigmas.addTerms();
    return index;
  }

  private SigmaCompiler refineOperands() {
    if (rootFlows.isEmpty()) {
      return new SigmaCompiler(index, null);
    }
    List<Block> all =
        addedBlocks.stream()
            .filter(it -> it.context() == index.root())
            .map(Pending::block)
            .toList();
    GuardedBlocks guarded = new GuardedBlocks(index.graph(), all, rootFlows);
    index.noteGuards(guarded);
    SigmaCompiler sigmas = new SigmaCompiler(index, guarded);
    if (!guarded.isEmpty()) {
      addedBlocks.forEach(added -> sigmas.refineOperands(added.context(), added.block()));
    }
    return sigmas;
  }

  private void addBlock(Pending pending) {
    if (index.key().refined()) {
      addedBlocks.add(pending);
    }
    CallContext context = pending.context();
    int point = index.define(pending.block(), context);
    index
        .controlFlow()
        .blocks
        .add(
            new ControlFlow.BlockInstance(
                pending.block(), point, instances.count(), context::point));
    Op owner = pending.block().owner();
    if (owner.has(Trait.SYMBOL_TABLE)) {
      index.pointOf(context, pending.block()).addJump(instances.point(context.instance(owner)));
    }
    for (Value argument : pending.block().arguments()) {
      index.define(argument, context);
    }
    for (Op op : pending.block()) {
      addOp(context, op, point, pending.runsOnArrival());
    }
  }

  private void addOp(CallContext context, Op op, int point, boolean runsOnArrival) {
    int instance = instances.add(op, point);
    context.setInstance(op, instance);
    for (int i = 0; i < op.operandCount(); i++) {
      instances.addPort(context.node(op.operand(i)));
    }
    for (int i = 0; i < op.resultCount(); i++) {
      instances.addPort(index.define(op.result(i), context));
    }
    Optional<Flow> flow = flowOf(op);
    if (flow.isPresent()) {
      index.controlFlow().flows.put(instance, flow.get());
      addFlow(context, flow.get(), runsOnArrival);
    } else if (runsOnArrival) {
      awaitInputs(context, op, Optional.empty());
    }
    if (!op.regions().isEmpty()) {
      addRegions(context, op, flow);
    }
  }

  private Optional<Flow> flowOf(Op op) {
    return flowOf(flows, op);
  }

  static Optional<Flow> flowOf(FlowGraph flows, Op op) {
    try {
      return flows.flowOf(op);
    } catch (RuntimeException failure) {
      throw Failures.thrownBy("the flow of " + op.name(), op, failure);
    }
  }

  private void addFlow(CallContext context, Flow flow, boolean runsOnArrival) {
    Op op = flow.op();
    if (index.key().refined() && context == index.root()) {
      rootFlows.add(flow);
    }
    Optional<List<Use>> sufficientInputs = Optional.empty();
    if (flow instanceof Flow.Declared known) {
      addDeclaredFlow(context, known);
      sufficientInputs = known.sufficientInputs();
    } else if (flow instanceof Flow.Assumed unknown) {
      assumptions.add(new Assumption(context, unknown));
      index.noteUnknownFlow(op);
    }
    for (Func mentioned : flow.mentions()) {
      entryPoints.add(mentioned.op());
    }
    if (runsOnArrival) {
      awaitInputs(context, op, sufficientInputs);
    }
  }

  private void addDeclaredFlow(CallContext context, Flow.Declared flow) {
    for (Value argument : flow.op().regionArguments()) {
      instances.addPort(context.node(argument));
    }
    Map<Op, CallContext> callees = flow.callees().isEmpty() ? Map.of() : new HashMap<>(2);
    for (Func callee : flow.callees()) {
      callees.put(callee.op(), contextOf(callee, context, flow.op()));
    }
    index.noteCallees(context.instance(flow.op()), callees);
    declared.add(new DeclaredFlowCompiler(index, context, flow, callees));
  }

  private void addRegions(CallContext context, Op op, Optional<Flow> flow) {
    if (Func.of(op).filter(function -> index.key().local() || function.isPublic()).isPresent()) {
      entryPoints.add(op);
    }
    // With no analysis to close edges, every input arrives, so ops need no points of their own.
    List<Block> runOnArrival =
        index.key().conditional() && flow.orElse(null) instanceof Flow.Declared known
            ? known.runOnArrival()
            : List.of();
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        blocks.add(new Pending(context, block, runOnArrival.contains(block)));
      }
    }
  }

  /** Gives an op of a dataflow graph its own point. The terminator hands on what it has. */
  private void awaitInputs(CallContext context, Op op, Optional<List<Use>> anyOf) {
    if (op.next().isEmpty()) {
      return;
    }
    IntArrayList inputs = new IntArrayList(op.operandCount());
    for (Use input : anyOf.orElseGet(() -> operandsAndCaptures(op))) {
      inputs.add(context.node(input.value()));
    }
    int instance = context.instance(op);
    ControlPoint point =
        new ControlPoint.OnArrival(instances.point(instance), inputs, anyOf.isPresent());
    instances.setPoint(instance, index.addPoint(point));
  }

  static List<Use> operandsAndCaptures(Op op) {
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
    int point = index.root().point(function.entry());
    index.pointOf(index.root(), function.entry()).makeEntryPoint();
    function.arguments().forEach(argument -> index.addIncoming(index.root(), argument, point));
    for (Op exit : function.returns()) {
      for (Use result : exit.inputs()) {
        index.addOutgoing(index.root(), result);
        instances.setCarried(
            instances.operandPort(index.root().instance(exit), result.index()), true);
      }
    }
  }

  /** Returns the context of {@code callee} that a call reaches: one for each string of calls. */
  private CallContext contextOf(Func callee, CallContext caller, Op call) {
    int depth = index.key().depth();
    if (depth == 0) {
      return index.root();
    }
    List<Op> calls = new ArrayList<>(caller.callers);
    calls.add(call);
    List<Op> latest = List.copyOf(calls.subList(Math.max(0, calls.size() - depth), calls.size()));
    List<Op> key = new ArrayList<>(latest);
    key.add(callee.op());
    return copies.computeIfAbsent(key, unused -> copy(callee, latest));
  }

  private CallContext copy(Func callee, List<Op> callers) {
    CallContext context = new CallContext.Copy(index, callers);
    index.noteCopy(callee.op(), context);
    for (Block block : callee.op().region(0).blocks()) {
      blocks.add(new Pending(context, block, false));
    }
    return context;
  }
}
