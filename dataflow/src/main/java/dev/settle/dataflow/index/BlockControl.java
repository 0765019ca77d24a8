package dev.settle.dataflow.index;

import static dev.settle.dataflow.control.Unions.NONE;

import dev.settle.dataflow.control.ControlDependence;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/** Control dependence among the blocks of one region, in one context. */
final class BlockControl {
  /** An argument, as it is set on entry to its block or else by a loop's back edges. */
  private record Merge(Value argument, boolean byBackEdge) {}

  private final Index index;
  private final ControlTerms control;
  private final CallContext context;
  private final Region region;
  private final ObjectIntHashMap<Block> numbers = new ObjectIntHashMap<>();

  /** The number of one more block, to which all returns and yields lead. */
  private final int exit;

  private final List<Flow> branches = new ArrayList<>();
  private final Set<Use> passedOn = new HashSet<>();
  private final ControlDependence dependence;

  BlockControl(Index index, ControlTerms control, CallContext context, Region region) {
    this.index = index;
    this.control = control;
    this.context = context;
    this.region = region;
    List<Block> blocks = region.blocks();
    blocks.forEach(block -> numbers.put(block, numbers.size()));
    exit = blocks.size();
    EdgeList edges = new EdgeList(exit + 1);
    int[] decisions = new int[exit + 1];
    Arrays.fill(decisions, NONE);
    for (Block block : blocks) {
      block.last().ifPresent(last -> decisions[numbers.get(block)] = addTerminator(last, edges));
    }
    dependence = new ControlDependence(edges.toGraph(), decisions, control);
  }

  /** Adds the edges from a block's last op, and returns its decision. */
  private int addTerminator(Op last, EdgeList edges) {
    int from = numbers.get(last.block());
    List<Block> successors = last.successors().stream().filter(numbers::containsKey).toList();
    successors.forEach(to -> edges.add(from, numbers.get(to)));
    Optional<Flow> flow = index.flows().flowOf(last);
    boolean isUnknown = flow.orElse(null) instanceof Flow.Assumed;
    boolean mayYield = successors.isEmpty() && !region.owner().has(Trait.FUNCTION);
    if (isUnknown || mayYield || last.isReturn()) {
      edges.add(from, exit);
    }
    if (successors.isEmpty() || flow.isEmpty()) {
      return NONE;
    }
    branches.add(flow.get());
    if (isUnknown) {
      return RegionControl.ofUnknown(index, control, context, last);
    }
    return successors.size() < 2 ? NONE : control.decide(context, last, conditions(flow.get()));
  }

  /** Whether a call unwinds is up to its callee, of which the operands and results tell. */
  private IntArrayList conditions(Flow branch) {
    Op op = branch.op();
    IntArrayList conditions = RegionControl.operandsRead(index, context, op);
    for (Jump jump : branch.jumps()) {
      if (jump.guard() instanceof Guard.Test test) {
        conditions.add(context.node(test.value()));
      }
    }
    if (op.has(Trait.CALL)) {
      op.operands().forEach(operand -> conditions.add(context.node(operand)));
      op.results().forEach(result -> conditions.add(context.node(result)));
    }
    return conditions;
  }

  /** Lets decisions affect the arguments that may get different values, and the region's exit. */
  void affectMerges() {
    control.include(dependence.whichEdge(exit), control.exitChoice(context, region));
    Map<Merge, Value> firstSources = new HashMap<>();
    for (Flow branch : branches) {
      for (Jump jump : branch.jumps()) {
        jump.block()
            .filter(to -> branch.op().successors().contains(to) && numbers.containsKey(to))
            .ifPresent(to -> affectArguments(branch, jump, to, firstSources));
      }
    }
  }

  private void affectArguments(Flow branch, Jump jump, Block to, Map<Merge, Value> firstSources) {
    boolean isBack = dependence.isBackEdge(numbers.get(branch.op().block()), numbers.get(to));
    if (branch instanceof Flow.Assumed) {
      to.arguments().forEach(argument -> affect(new Merge(argument, isBack)));
    }
    for (Carry carry : jump.carries()) {
      Merge merge = new Merge(carry.target(), isBack);
      if (firstSources.computeIfAbsent(merge, unused -> carry.source()) != carry.source()) {
        affect(merge);
      }
      if (numbers.containsKey(carry.source().block())) {
        control.affect(whichIteration(carry.source(), to), context, carry.target());
        carry.use().ifPresent(passedOn::add);
      }
    }
  }

  private void affect(Merge merge) {
    int block = numbers.get(merge.argument().block());
    int decisions =
        merge.byBackEdge() ? dependence.whichBackEdge(block) : dependence.whichEdge(block);
    control.affect(decisions, context, merge.argument());
  }

  int whetherRun(Block block) {
    return dependence.whetherRun(numbers.get(block));
  }

  boolean isOnCycle(Block block) {
    return dependence.isOnCycle(numbers.get(block));
  }

  /** Notes a use of one of this region's values, unless it only hands that to a block argument. */
  void noteUse(Use use) {
    if (!passedOn.contains(use)) {
      noteUse(use.value(), use.user());
    }
  }

  /** A value has one fact, so if it is used after its loop, that fact must cover the loop's end. */
  void noteUse(Value value, Op user) {
    Optional<Op> holder = Optional.of(user);
    while (holder.isPresent() && !isInRegion(holder.get())) {
      holder = holder.get().parent();
    }
    holder.ifPresent(op -> control.affect(whichIteration(value, op.block()), context, value));
  }

  private boolean isInRegion(Op op) {
    return op.parent().isPresent() && numbers.containsKey(op.block());
  }

  private int whichIteration(Value value, Block usedIn) {
    return value instanceof Value.Result && value.owner().has(Trait.CONSTANT)
        ? NONE
        : dependence.whichIteration(numbers.get(value.block()), numbers.get(usedIn));
  }
}
