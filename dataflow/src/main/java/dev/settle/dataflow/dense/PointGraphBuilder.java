package dev.settle.dataflow.dense;

import static dev.settle.dataflow.dense.PointGraph.OUTSIDE;

import dev.settle.dataflow.dense.PointGraph.Kind;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.ControlFlow;
import dev.settle.dataflow.index.ControlFlow.BlockInstance;
import dev.settle.dataflow.index.ControlFlow.JumpInstance;
import dev.settle.dataflow.index.ControlPoint;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.flow.ExecutionOrder;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Compiles the blocks and jumps of an index into a {@link PointGraph}. An op that runs other code
 * has a <em>return node</em>, to which that code comes back and from which its transfer function
 * starts. At an op of unknown flow that node also leads into everything that the op may run.
 */
final class PointGraphBuilder {
  private final Index index;
  private final OpInstances instances;
  private final ControlFlow control;
  private final PointGraph.Key key;
  private final PointGraph graph;
  private final IntIntHashMap returnNodes = new IntIntHashMap();
  private final BitSet jumpSources = new BitSet();
  private final Set<Block> runOnArrival = new HashSet<>();

  // By a block's control point.
  private final int[] ends;
  private final int[] lastInstances;

  /** The blocks of concurrent code, in which all points are the one node at their entry. */
  private final BitSet collapsed = new BitSet();

  PointGraphBuilder(Index index, PointGraph.Key key) {
    this.index = index;
    this.instances = index.instances();
    this.control = index.controlFlow();
    this.key = key;
    this.graph = new PointGraph(index);
    this.ends = new int[index.pointCount()];
    this.lastInstances = new int[index.pointCount()];
  }

  PointGraph build() {
    // The module's own op is in no block.
    graph.addNode();
    addEntries();
    control.jumps().forEach(jump -> jumpSources.set(jump.source()));
    for (BlockInstance block : control.blocks()) {
      Failures.throwIfInterrupted();
      addOps(block);
    }
    control.jumps().forEach(this::addJump);
    for (BlockInstance block : control.blocks()) {
      addBoundaries(block);
      int instance = block.firstInstance();
      for (Op op : block.block()) {
        if (control.flowOf(instance) instanceof Flow.Assumed flow) {
          addAssumedFlow(block, instance, flow);
        } else if (graph.runsCode.get(instance)) {
          addUndeclaredExits(block, instance, op);
        }
        instance++;
      }
    }
    return graph;
  }

  private void addEntries() {
    ConcurrentBlocks concurrent =
        key.interleaves() ? new ConcurrentBlocks(index, key.followsCalls()) : null;
    IntIntHashMap shared = new IntIntHashMap();
    for (BlockInstance block : control.blocks()) {
      int group = concurrent == null ? -1 : concurrent.groupOf(block.point());
      collapsed.set(block.point(), group >= 0);
      graph.entries[block.point()] =
          group < 0 ? graph.addNode() : shared.getIfAbsentPut(group, graph::addNode);
    }
  }

  private int newNode(BlockInstance block) {
    return collapsed.get(block.point()) ? graph.entries[block.point()] : graph.addNode();
  }

  private void addOps(BlockInstance block) {
    int node = graph.entries[block.point()];
    int instance = block.firstInstance();
    boolean byEdges =
        runOnArrival.contains(block.block())
            && !collapsed.get(block.point())
            && block.block().first().isPresent();
    if (byEdges) {
      addInExecutionOrder(block);
      return;
    }
    for (Op op : block.block()) {
      node = addOp(block, op, instance++, node);
    }
    ends[block.point()] = node;
    lastInstances[block.point()] = instance - 1;
  }

  /** An op that may not run can be passed, and those that may run again are taken as one loop. */
  private void addInExecutionOrder(BlockInstance block) {
    ExecutionOrder order = ExecutionOrder.of(block.block());
    int[] instanceAt = new int[order.ops().size()];
    int next = block.firstInstance();
    for (Op op : block.block()) {
      instanceAt[order.placeOf(op)] = next++;
    }
    int last = instanceAt.length - 1;
    int node = graph.entries[block.point()];
    int loopStart = OUTSIDE;
    int lastInLoop = -1;
    IntArrayList earlyEnds = new IntArrayList();
    for (int place = 0; place < last; place++) {
      int instance = instanceAt[place];
      if (order.isOptional(place)) {
        earlyEnds.add(node);
      }
      if (order.mayRepeat(place)) {
        loopStart = loopStart == OUTSIDE ? node : loopStart;
        lastInLoop = instance;
      }
      int start = node;
      node = addOp(block, order.ops().get(place), instance, start);
      if (order.isConditional(place) || order.mayRepeat(place)) {
        graph.add(Kind.COPY, start, node, instance, block.point());
      }
    }
    if (lastInLoop >= 0) {
      graph.add(Kind.COPY, graph.after[lastInLoop], loopStart, lastInLoop, block.point());
    }
    int end = graph.addNode();
    earlyEnds
        .with(node)
        .forEach(it -> graph.add(Kind.COPY, it, end, instanceAt[last], block.point()));
    ends[block.point()] = addOp(block, order.ops().get(last), instanceAt[last], end);
    lastInstances[block.point()] = instanceAt[last];
  }

  /** Adds an op that starts at a node, and returns the node after it. */
  private int addOp(BlockInstance block, Op op, int instance, int start) {
    graph.before[instance] = start;
    if (op.has(Trait.FUNCTION) || op.has(Trait.SYMBOL_TABLE)) {
      graph.after[instance] = start;
      return start;
    }
    Flow flow = control.flowOf(instance);
    int source = flow == null ? start : addReturnNode(block, instance, flow);
    graph.after[instance] = newNode(block);
    graph.add(Kind.TRANSFER, source, graph.after[instance], instance, instances.point(instance));
    return graph.after[instance];
  }

  /** Returns the node from which the transfer function of an op with a flow starts. */
  private int addReturnNode(BlockInstance block, int instance, Flow flow) {
    boolean runsCode = false;
    boolean isUnseen = false;
    if (flow instanceof Flow.Declared known) {
      runOnArrival.addAll(known.runOnArrival());
      // A terminator whose regions never come back to it, as a reduction's, is a branch.
      boolean comesBack =
          !known.unknownExits().isEmpty()
              || known.jumps().stream().anyMatch(jump -> jump.block().isEmpty());
      runsCode =
          flow.op().regions().isEmpty()
              ? key.followsCalls() && !known.callees().isEmpty()
              : comesBack || !flow.op().has(Trait.TERMINATOR);
      isUnseen = key.followsCalls() && known.callsUnseenCode();
    } else if (flow instanceof Flow.Assumed unknown) {
      runsCode =
          !flow.op().regions().isEmpty() || (key.followsCalls() && !unknown.callees().isEmpty());
      isUnseen = true;
    }
    if (!runsCode && !isUnseen) {
      return graph.before[instance];
    }
    int node = newNode(block);
    returnNodes.put(instance, node);
    graph.runsCode.set(instance, runsCode);
    if (isUnseen) {
      int point = instances.point(instance);
      graph.add(Kind.COPY, graph.before[instance], node, instance, point);
      graph.add(Kind.BOUNDARY, OUTSIDE, node, instance, point);
      graph.add(Kind.BOUNDARY, node, OUTSIDE, instance, point);
    }
    return node;
  }

  /** Returns whether a jump enters a function or leaves one. */
  static boolean crossesCall(Jump jump) {
    if (jump.source() != jump.owner() && jump.source().block().owner().has(Trait.FUNCTION)) {
      return true;
    }
    return jump.block().filter(to -> to.isEntry() && to.owner().has(Trait.FUNCTION)).isPresent();
  }

  private void addJump(JumpInstance instance) {
    Jump jump = instance.jump();
    boolean runsCode = graph.runsCode.get(instance.owner());
    // The jumps of an op that runs no code, such as a switch, only route values.
    if ((instance.target() < 0 && !runsCode) || (!key.followsCalls() && crossesCall(jump))) {
      return;
    }
    boolean isSuccessor = jump.block().filter(jump.source().successors()::contains).isPresent();
    boolean isStart = runsCode && jump.source() == jump.owner() && !isSuccessor;
    int source = (isStart ? graph.before : graph.after)[instance.source()];
    int target =
        instance.target() < 0
            ? returnNodes.getOrThrow(instance.owner())
            : graph.entries[instance.target()];
    graph.add(jump, source, target, instance.source(), instance.point());
  }

  /** A block that ends with no jump, as one with no terminator does, comes back to its owner. */
  private void addUndeclaredExits(BlockInstance holder, int instance, Op op) {
    for (Block block : exitsOf(op)) {
      int point = holder.pointOf().applyAsInt(block);
      Optional<Op> last = block.last();
      boolean isLeft =
          last.isPresent()
              && (jumpSources.get(lastInstances[point]) && last.get().has(Trait.TERMINATOR));
      if (!isLeft && (last.isEmpty() || !isSourceOfOwnersJump(instance, last.get()))) {
        graph.add(Kind.COPY, ends[point], returnNodes.getOrThrow(instance), instance, point);
      }
    }
  }

  private boolean isSourceOfOwnersJump(int owner, Op last) {
    Flow flow = Objects.requireNonNull(control.flowOf(owner));
    return flow.jumps().stream().anyMatch(jump -> jump.source() == last);
  }

  /** Returns the blocks of an op's regions that do not end in a branch to another. */
  private static List<Block> exitsOf(Op op) {
    List<Block> exits = new ArrayList<>();
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        if (block
            .last()
            .filter(last -> last.isRegistered() && !last.successors().isEmpty())
            .isEmpty()) {
          exits.add(block);
        }
      }
    }
    return exits;
  }

  private void addAssumedFlow(BlockInstance holder, int instance, Flow.Assumed flow) {
    int hub = returnNodes.getIfAbsent(instance, OUTSIDE);
    int point = instances.point(instance);
    for (Jump jump : flow.jumps()) {
      Block entered = jump.block().orElseThrow();
      int source = entered.owner() == flow.op() ? hub : graph.after[instance];
      graph.add(jump, source, graph.entries[holder.pointOf().applyAsInt(entered)], instance, point);
    }
    for (Block exit : exitsOf(flow.op())) {
      int end = holder.pointOf().applyAsInt(exit);
      graph.add(Kind.COPY, ends[end], hub, instance, end);
    }
    // What such an op may call runs with no context, where a block's point is its id.
    for (Op callee : key.followsCalls() ? flow.callees() : List.<Op>of()) {
      for (Block entry : ConcurrentBlocks.entriesOf(callee)) {
        graph.add(Kind.COPY, hub, graph.entries[entry.id()], instance, point);
      }
      for (Block exit : exitsOf(callee)) {
        graph.add(Kind.COPY, ends[exit.id()], hub, instance, point);
      }
    }
  }

  private void addBoundaries(BlockInstance block) {
    Op owner = block.block().owner();
    boolean isEntryPoint =
        owner.has(Trait.SYMBOL_TABLE)
            || (owner.has(Trait.FUNCTION) && !key.followsCalls())
            || (index.point(block.point()) instanceof ControlPoint.OfBlock it && it.isEntryPoint());
    if (!isEntryPoint || !block.block().isEntry()) {
      return;
    }
    int instance = index.instances(owner).get(0);
    graph.add(Kind.BOUNDARY, OUTSIDE, graph.entries[block.point()], instance, block.point());
    for (Block exit : exitsOf(owner)) {
      int point = block.pointOf().applyAsInt(exit);
      graph.add(Kind.BOUNDARY, ends[point], OUTSIDE, instance, point);
    }
  }
}
