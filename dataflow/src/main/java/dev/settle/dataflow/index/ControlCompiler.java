package dev.settle.dataflow.index;

import dev.settle.dataflow.engine.Failures;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * Walks the regions of an {@link Index}, outermost first, and finds what controls each op and each
 * merge. Control takes three forms, each with its class: {@link BlockControl} for branches between
 * blocks, {@link RegionControl} for ops that run regions or functions, and {@link SwitchControl}
 * for the switches of a dataflow graph.
 */
final class ControlCompiler {
  private record Pending(CallContext context, Region region) {}

  private final Index index;
  private final ControlTerms control;
  private final Deque<Pending> regions = new ArrayDeque<>();
  private final Set<CallContext> contexts = new HashSet<>();

  /** By point, for each block that may run several times in one run of its region. */
  private final IntObjectHashMap<BlockControl> blocksOnCycles = new IntObjectHashMap<>();

  private ControlCompiler(Index index, int firstNode) {
    this.index = index;
    this.control = new ControlTerms(index, firstNode);
  }

  /** Returns the terms of control dependence, whose own nodes count from {@code firstNode}. */
  static ControlTerms compile(Index index, int firstNode) {
    ControlCompiler compiler = new ControlCompiler(index, firstNode);
    compiler.contexts.add(index.root());
    compiler.addRegionsOf(index.root(), index.graph().module());
    while (!compiler.regions.isEmpty()) {
      Failures.throwIfInterrupted();
      Pending next = compiler.regions.removeFirst();
      compiler.addRegion(next.context(), next.region());
    }
    return compiler.control;
  }

  private void addRegionsOf(CallContext context, Op op) {
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        regions.add(new Pending(context, region));
      }
    }
  }

  private void addRegion(CallContext context, Region region) {
    control.moveTo(region);
    int entry = control.entry(context, region.entry());
    if (region.blocks().size() == 1) {
      addBlock(context, region.entry(), entry);
      return;
    }
    BlockControl blocks = new BlockControl(index, control, context, region);
    blocks.affectMerges();
    for (Block block : region.blocks()) {
      if (blocks.isOnCycle(block)) {
        blocksOnCycles.put(context.point(block), blocks);
      }
    }
    for (Block block : region.blocks()) {
      addBlock(context, block, control.union(entry, blocks.whetherRun(block)));
    }
  }

  private void addBlock(CallContext context, Block block, int whetherRun) {
    Optional<SwitchControl> switches = SwitchControl.of(index, control, context, block, whetherRun);
    for (Op op : block) {
      int instance = context.instance(op);
      control.set(instance, switches.isPresent() ? switches.get().add(op) : whetherRun);
      if (blocksOnCycles.notEmpty()) {
        op.inputs().forEach(use -> cycleOf(context, use.value()).ifPresent(it -> it.noteUse(use)));
      }
      if (index.instances().hasFlow(instance)) {
        index.flows().flowOf(op).ifPresent(flow -> addFlow(context, flow));
      }
      addRegionsOf(context, op);
    }
  }

  private Optional<BlockControl> cycleOf(CallContext context, Value value) {
    return Optional.ofNullable(blocksOnCycles.get(context.point(value.block())));
  }

  private void addFlow(CallContext context, Flow flow) {
    if (flow instanceof Flow.Assumed assumed) {
      addAssumedFlow(context, assumed);
    } else if (flow instanceof Flow.Declared declared && !flow.op().has(Trait.SWITCH)) {
      new RegionControl(index, control, context, declared).compile();
      for (Func callee : declared.callees()) {
        CallContext inside = index.calleeContext(context, flow.op(), callee.op());
        if (contexts.add(inside)) {
          addRegionsOf(inside, callee.op());
        }
      }
      if (blocksOnCycles.notEmpty() && declared.callees().isEmpty()) {
        declared.carries().forEach(carry -> noteHiddenUse(context, carry));
      }
    }
  }

  /** An edge may carry a value that is no operand, as from an insertion to an extraction. */
  private void noteHiddenUse(CallContext context, Carry carry) {
    if (carry.use().isEmpty()) {
      cycleOf(context, carry.source()).ifPresent(it -> it.noteUse(carry.source(), carry.from()));
    }
  }

  /** Whatever goes into an op of unknown flow may decide all that it runs and gives. */
  private void addAssumedFlow(CallContext context, Flow.Assumed flow) {
    Op op = flow.op();
    if (op.regions().isEmpty() && flow.callees().isEmpty()) {
      return;
    }
    IntArrayList parts =
        IntArrayList.newListWith(RegionControl.ofUnknown(index, control, context, op));
    op.regions().forEach(region -> parts.add(control.exitChoice(context, region)));
    for (Op callee : flow.callees()) {
      for (Region body : callee.regions()) {
        parts.add(control.leaveCallee(context, op, control.exitChoice(index.root(), body)));
      }
    }
    int decisions = control.union(parts);
    op.results().forEach(result -> control.affect(decisions, context, result));
    int whetherRun = control.union(control.of(context.instance(op)), decisions);
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        control.include(whetherRun, control.entry(context, region.entry()));
      }
    }
    for (Op callee : flow.callees()) {
      for (Region body : callee.regions()) {
        if (!body.isEmpty()) {
          control.enterCallee(context, op, whetherRun, control.entry(index.root(), body.entry()));
        }
      }
    }
    flow.passed().forEach(it -> control.enterCallee(context, op, decisions, index.root().node(it)));
  }
}
