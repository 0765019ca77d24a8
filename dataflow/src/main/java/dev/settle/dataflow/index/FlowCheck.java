package dev.settle.dataflow.index;

import dev.settle.graph.Block;
import dev.settle.graph.Edits;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import dev.settle.graph.fold.Copies;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides whether an edit leaves the flow that an {@link Index} was built from as it was: its
 * jumps, guards, control points and sigma nodes. A jump may come to carry another value.
 *
 * <p>The check is set up after the first edit, from the index's flows and the graph as it then is.
 * That is sound, because a search from a guard that meets an edited op pins it before going on.
 */
final class FlowCheck {
  private final Index index;

  /** The ops whose operands a guard or an assumed flow was compiled from. */
  private final Set<Op> pinned = new HashSet<>();

  /** For an op that a jump starts from or takes an operand of, the ops that declare such jumps. */
  private final Map<Op, Set<Op>> declarers = new HashMap<>();

  FlowCheck(Index index) {
    this.index = index;
    index
        .controlFlow()
        .flows
        .forEach(
            (instance, flow) -> {
              if (instance == index.root().instance(flow.op())) {
                note(flow);
              }
            });
  }

  private void note(Flow flow) {
    if (flow instanceof Flow.Assumed assumed) {
      pinned.add(flow.op());
      assumed.inputs().forEach(use -> pinned.add(use.user()));
      assumed.returned().forEach(use -> pinned.add(use.user()));
    } else if (flow instanceof Flow.Declared declared) {
      declared.unknownExits().forEach(exit -> pinned.add(exit.terminator()));
      declared.jumps().forEach(this::note);
    }
  }

  private void note(Jump jump) {
    declarers.computeIfAbsent(jump.source(), op -> new HashSet<>(2)).add(jump.owner());
    for (Carry carry : jump.carries()) {
      Op sender = carry.use().map(Use::user).orElse(jump.source());
      declarers.computeIfAbsent(sender, op -> new HashSet<>(2)).add(jump.owner());
    }
    if (!(jump.guard() instanceof Guard.Test test)) {
      return;
    }
    pinWithCopies(test.value());
    DeclaredFlowCompiler.fewOperandsOf(test.value()).forEach(this::pinWithCopies);
    if (jump.source().isReturn()) {
      // Which context the guard is tested in depends on the operands of the call.
      pinned.add(jump.owner());
    }
    if (index.key().refined()) {
      // The guard narrows a carried value if that is a copy of one of its sources.
      Condition.of(test).sources().forEach(this::pinWithCopies);
      for (Carry carry : jump.carries()) {
        carry.use().ifPresent(use -> pinned.add(use.user()));
        Copies.chain(carry.source()).stream().filter(Copies::isCopy).forEach(this::pin);
      }
    }
  }

  private void pinWithCopies(Value value) {
    Copies.chain(value).forEach(this::pin);
  }

  private void pin(Value value) {
    value.definingOp().ifPresent(pinned::add);
    if (value instanceof Value.Result && Copies.isCopy(value)) {
      value.owner().regions().forEach(region -> pinned.addAll(region.exits()));
    }
  }

  /**
   * Returns whether the edits in a {@linkplain Edits.Log#isComplete complete} log keep the flow.
   */
  boolean keepsFlow(Edits.Log log) {
    Set<Op> suspects = new HashSet<>(log.touched());
    Set<Block> blocks = new HashSet<>(log.vacated());
    List<Op> edited = new ArrayList<>(log.reshaped());
    for (Use use : log.rewired()) {
      if (index.has(use.user()) && !log.reshaped().contains(use.user())) {
        if (readsSigma(use) || index.isNarrowed(use)) {
          return false;
        }
        edited.add(use.user());
      }
    }
    for (Op op : edited) {
      if (pinned.contains(op) || (log.reshaped().contains(op) && !isPlain(op))) {
        return false;
      }
      if (op.parent().isPresent()) {
        blocks.add(op.block());
      }
      suspects.addAll(declarers.getOrDefault(op, Set.of()));
      op.results().forEach(result -> result.uses().forEach(use -> suspects.add(use.user())));
    }
    addTracers(suspects);
    return blocks.stream().allMatch(block -> admitsEdits(block, suspects)) && haveOldFlow(suspects);
  }

  /** Adds the ops whose flow may look back through a chain of ops to one of the suspects. */
  private void addTracers(Set<Op> suspects) {
    FlowTable table = FlowTable.of(index.graph());
    Deque<Op> pending = new ArrayDeque<>(suspects);
    while (!pending.isEmpty()) {
      Op op = pending.pop();
      if (op.parent().isEmpty() || !table.isTracedThrough(op)) {
        continue;
      }
      for (Value result : op.results()) {
        for (Use use : result.uses()) {
          if (suspects.add(use.user())) {
            pending.push(use.user());
          }
        }
      }
    }
  }

  private boolean readsSigma(Use use) {
    OpInstances instances = index.instances();
    int port = instances.operandPort(index.root().instance(use.user()), use.index());
    return instances.readNode(port) != instances.node(port);
  }

  /** Returns whether an op has no part in the flow, neither as it was indexed nor as it is. */
  private boolean isPlain(Op op) {
    if (index.has(op)) {
      int instance = index.root().instance(op);
      if (index.instances().hasFlow(instance)
          || index.instances().readsSigma(instance)
          || index.controlFlow().flowOf(instance) != null) {
        return false;
      }
    }
    boolean isInBlock = op.parent().isPresent();
    return op.regions().isEmpty()
        && op.attributes().symbols().isEmpty()
        && !op.attributes().has(Func.SYMBOL_NAME)
        && !(isInBlock && op.next().isEmpty())
        && !(isInBlock && op.inputs().stream().anyMatch(index::isNarrowed));
  }

  /** Also adds the ops around the block to the suspects, since a flow may look into its regions. */
  private boolean admitsEdits(Block edited, Set<Op> suspects) {
    Optional<Op> inside = edited.last();
    if (inside.filter(last -> index.has(last) && !last.isErased()).isEmpty()) {
      return false;
    }
    for (Op op = inside.orElseThrow(); op.parent().isPresent(); op = op.parent().get()) {
      Op holder = op.parent().get();
      // A terminator with regions yields all that they use.
      boolean isTerminator =
          holder.parent().isPresent()
              && holder.next().isEmpty()
              && !holder.attributes().has(Func.SYMBOL_NAME);
      if (!index.has(holder) || isTerminator || runsOnArrival(op.block())) {
        return false;
      }
      suspects.add(holder);
    }
    return true;
  }

  /** Each op of such a block has a control point that waits for its operands. */
  private boolean runsOnArrival(Block block) {
    return index.key().conditional()
        && oldFlow(block.owner()).orElse(null) instanceof Flow.Declared declared
        && declared.runOnArrival().contains(block);
  }

  private Optional<Flow> oldFlow(Op op) {
    return index.has(op)
        ? Optional.ofNullable(index.controlFlow().flowOf(index.root().instance(op)))
        : Optional.empty();
  }

  private boolean haveOldFlow(Set<Op> ops) {
    FlowGraph flows = IndexBuilder.flowsOf(index.graph(), index.key());
    for (Op op : ops) {
      if (op.parent().isPresent()
          && !IndexBuilder.flowOf(flows, op).equals(oldFlow(op).map(FlowCheck::withNewSources))) {
        return false;
      }
    }
    return true;
  }

  /** Returns a flow in which each carried operand has the value that it has now. */
  private static Flow withNewSources(Flow flow) {
    if (!(flow instanceof Flow.Declared old)) {
      return flow;
    }
    return new Flow.Declared(
        old.op(),
        old.jumps().stream().map(FlowCheck::withNewSources).toList(),
        old.callees(),
        old.mentions(),
        old.callsUnseenCode(),
        old.unknownExits(),
        old.alsoRead(),
        old.derived(),
        old.runOnArrival(),
        old.isParallel(),
        old.sufficientInputs());
  }

  private static Jump withNewSources(Jump jump) {
    List<Carry> carries = new ArrayList<>();
    for (Carry old : jump.carries()) {
      Value source = old.use().map(Use::value).orElse(old.source());
      carries.add(new Carry(old.from(), old.use(), source, old.target(), old.guard()));
    }
    return new Jump(jump.owner(), jump.source(), jump.target(), jump.guard(), carries);
  }
}
