package dev.settle.graph.flow;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which uses of a value happen each time that it is defined, in a run that ends normally. Only such
 * a use can tell a backward analysis what the value <em>must</em> be. Either answer may be false
 * where it could be true: a use in a later block of the same region does not count as certain.
 */
public final class CertainUses implements OpGraph.Cache {
  private final FlowGraph flow;

  /** The blocks that run whenever their op does. */
  private final Set<Block> alwaysEntered = new HashSet<>();

  /** The ops of a dataflow graph that wait for an output of a switch, and may thus be skipped. */
  private final Set<Op> switched = new HashSet<>();

  /** For each op that jumps start from, the operands that all of them hand on unchanged. */
  private final Map<Op, BitSet> handedOn = new HashMap<>();

  private CertainUses(OpGraph graph) {
    flow = FlowGraph.of(graph);
    Deque<Op> skippable = new ArrayDeque<>();
    for (Op op : graph.ops()) {
      if (flow.flowOf(op).orElse(null) instanceof Flow.Declared declared) {
        noteEntry(declared);
        noteCarries(declared);
        if (isSwitch(declared)) {
          skippable.add(op);
        }
      }
    }
    while (!skippable.isEmpty()) {
      for (Value result : skippable.removeFirst().results()) {
        result.uses().forEach(use -> markSwitched(use, skippable));
      }
    }
  }

  /** Returns the certain uses of a graph as it is now. */
  public static CertainUses of(OpGraph graph) {
    return graph.cached(CertainUses.class, CertainUses.class, () -> new CertainUses(graph));
  }

  private void noteEntry(Flow.Declared declared) {
    List<Jump> first =
        declared.jumps().stream().filter(jump -> jump.source() == declared.op()).toList();
    if (first.size() == 1 && first.get(0).guard().equals(Guard.ALWAYS)) {
      first.get(0).block().ifPresent(alwaysEntered::add);
    }
  }

  private void noteCarries(Flow.Declared declared) {
    Set<Value> derived = new HashSet<>(declared.derived());
    // An op that needs only one of its operands may drop the others.
    boolean mayDrop = declared.sufficientInputs().isPresent() || declared.callsUnseenCode();
    for (Jump jump : declared.jumps()) {
      BitSet carried = new BitSet();
      BitSet changed = new BitSet();
      for (Carry carry : jump.carries()) {
        BitSet kind = mayDrop || derived.contains(carry.target()) ? changed : carried;
        carry.use().filter(use -> use.user() == jump.source()).map(Use::index).ifPresent(kind::set);
      }
      carried.andNot(changed);
      handedOn.computeIfAbsent(jump.source(), source -> carried).and(carried);
    }
  }

  private static boolean isSwitch(Flow.Declared declared) {
    return declared.op().regions().isEmpty()
        && !declared.getsResultsFromElsewhere()
        && declared.jumps().stream()
            .anyMatch(jump -> jump.block().isEmpty() && jump.guard() instanceof Guard.Test);
  }

  /** An op also waits for what the ops in its regions use. */
  private void markSwitched(Use use, Deque<Op> skippable) {
    Op op = use.user();
    while (switched.add(op)) {
      skippable.add(op);
      if (op.block().region() == use.value().block().region() || op.parent().isEmpty()) {
        return;
      }
      op = op.parent().get();
    }
  }

  /** Returns whether the user runs each time that the value is defined. */
  public boolean isReached(Use use) {
    Block defining = use.value().block();
    Op op = use.user();
    while (op.block() != defining && !switched.contains(op) && alwaysEntered.contains(op.block())) {
      op = op.block().owner();
      if (op.parent().isEmpty()) {
        return false;
      }
    }
    return op.block() == defining && !switched.contains(op);
  }

  /** Returns whether the user is reached, and hands the value on whichever way it goes. */
  public boolean isHandedOn(Use use) {
    BitSet operands = handedOn.get(use.user());
    return operands != null && operands.get(use.index()) && isReached(use);
  }

  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return flow.isOutdatedBy(op, attribute, before);
  }
}
