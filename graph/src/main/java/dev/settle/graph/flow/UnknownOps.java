package dev.settle.graph.flow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow.UnknownExit;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flow of the ops that declare none. What is not known is assumed to happen. */
final class UnknownOps {
  private final OpGraph graph;
  private final FlowTable table;
  private final boolean followsCalls;

  /** The functions that an indirect call may reach, found when the first one asks. */
  private @Nullable List<Op> addressTaken;

  UnknownOps(OpGraph graph, FlowTable table, boolean followsCalls) {
    this.graph = graph;
    this.table = table;
    this.followsCalls = followsCalls;
  }

  /** Returns the flow of an op that declares none, or nothing if it only computes its results. */
  Optional<Flow> flowOf(Op op) {
    boolean isPlain =
        op.regions().isEmpty()
            && op.attributes().symbols().isEmpty()
            && op.successors().isEmpty()
            && !mayCallIndirectly(op)
            && !isUnknownTerminator(op);
    return isPlain ? Optional.empty() : assume(op);
  }

  private Optional<Flow> assume(Op op) {
    List<Func> mentions = resolve(op, op.attributes().symbols());
    if (op.has(Trait.SYMBOL_TABLE) || op.has(Trait.FUNCTION)) {
      return mentionOnly(op, mentions);
    }
    List<Block> entered = new ArrayList<>(op.successors());
    entered.addAll(entries(op));
    boolean onlyCalls = entered.isEmpty() && !isUnknownTerminator(op);
    List<Op> callees = possibleCallees(op);
    if (onlyCalls && callees.isEmpty()) {
      return mentionOnly(op, mentions);
    }

    List<Use> inputs = new ArrayList<>(op.inputs());
    inputs.addAll(yieldedBy(op));
    // A terminator that runs no code only computes its results, as any plain op does.
    boolean runsCode = !entered.isEmpty() || !callees.isEmpty();
    List<Value> outputs = new ArrayList<>(runsCode ? op.results() : List.of());
    List<Jump> jumps = new ArrayList<>();
    for (Block block : new LinkedHashSet<>(entered)) {
      outputs.addAll(block.arguments());
      jumps.add(jump(op, op, block));
    }
    List<Use> returned = new ArrayList<>();
    withTailCallees(op, callees).forEach(body -> returned.addAll(yieldedBy(body)));
    List<Value> passed = new ArrayList<>();
    for (Op callee : callees) {
      entries(callee).forEach(entry -> passed.addAll(entry.arguments()));
    }
    return Optional.of(
        new Flow.Assumed(
            op, jumps, mentions, inputs, outputs, callees, returned, passed, onlyCalls));
  }

  private static Optional<Flow> mentionOnly(Op op, List<Func> mentions) {
    return mentions.isEmpty() ? Optional.empty() : Optional.of(new Flow.Mention(op, mentions));
  }

  /** Returns the operands through which values may leave the regions of an op. */
  private List<Use> yieldedBy(Op op) {
    return leavingOps(op).stream().flatMap(user -> user.inputs().stream()).toList();
  }

  /** Returns the ops that may hand a value out of the regions of an op. */
  private List<Op> leavingOps(Op op) {
    List<Op> leaving = new ArrayList<>();
    for (Op last : lastOps(op)) {
      if (!last.successors().isEmpty() && table.get(last).isPresent()) {
        continue;
      }
      // A terminator with regions, such as that of a parallel loop, yields what they use.
      boolean isSymbol = last.attributes().has(Func.SYMBOL_NAME);
      leaving.addAll(isSymbol ? List.of(last) : last.preOrder());
    }
    return leaving;
  }

  /**
   * Returns the bodies whose yields may come back to an op: its callees, and whatever an unknown
   * terminator in its regions or in one of those bodies may call, as a tail call does.
   */
  private Set<Op> withTailCallees(Op op, List<Op> callees) {
    Set<Op> bodies = new LinkedHashSet<>(callees);
    Deque<Op> pending = new ArrayDeque<>(callees);
    pending.add(op);
    while (!pending.isEmpty()) {
      for (Op exit : leavingOps(pending.removeFirst())) {
        if (exit.next().isEmpty() && table.get(exit).isEmpty()) {
          possibleCallees(exit).stream().filter(bodies::add).forEach(pending::add);
        }
      }
    }
    return bodies;
  }

  private List<Op> possibleCallees(Op op) {
    if (!followsCalls || op.has(Trait.CONSTANT)) {
      return List.of();
    }
    Set<Op> callees = bodiesNamedBy(op);
    if (mayCallIndirectly(op)) {
      callees.addAll(addressTaken());
    }
    return List.copyOf(callees);
  }

  /** An op that no dialect defines may call any function that it gets as a value. */
  private boolean mayCallIndirectly(Op op) {
    if (op.isRegistered()) {
      return op.has(Trait.CALL) && op.attributes().symbols().isEmpty();
    }
    for (int i = 0; i < op.operandCount(); i++) {
      Value operand = op.operand(i);
      if (operand.type() instanceof Type.Signature
          || (operand instanceof Value.Result && takesAddress(operand.owner()))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether an op gives a function as a value. An unknown op is taken to do so if it names
   * a function that has arguments, has no operands with which to call it, and gives one value of a
   * type that could hold an address.
   */
  private boolean takesAddress(Op op) {
    if (op.operandCount() > 0 || op.attributes().symbols().isEmpty()) {
      return false;
    }
    if (op.isRegistered()) {
      return op.has(Trait.CONSTANT);
    }
    return op.resultCount() == 1
        && mayHoldAddress(op.result(0).type())
        && bodiesNamedBy(op).stream().anyMatch(body -> !body.regionArguments().isEmpty());
  }

  private static boolean mayHoldAddress(Type type) {
    return type instanceof Type.Signature || type instanceof Type.Named;
  }

  private synchronized List<Op> addressTaken() {
    if (addressTaken == null) {
      Set<Op> functions = new LinkedHashSet<>();
      for (Op op : graph.ops()) {
        if (takesAddress(op)) {
          functions.addAll(bodiesNamedBy(op));
        }
      }
      addressTaken = List.copyOf(functions);
    }
    return addressTaken;
  }

  /** An unknown op that has a name and a region may be the function of its dialect. */
  private Set<Op> bodiesNamedBy(Op op) {
    Set<Op> bodies = new LinkedHashSet<>();
    for (Attribute.Symbol symbol : op.attributes().symbols()) {
      Func.resolveSymbol(op, symbol)
          .filter(named -> named.has(Trait.FUNCTION) || !named.isRegistered())
          .filter(named -> table.get(named).isEmpty() && !entries(named).isEmpty())
          .ifPresent(bodies::add);
    }
    return bodies;
  }

  /** Returns the unknown terminators in the regions and callees of an op with a declared flow. */
  List<UnknownExit> exitsOf(Op op, List<Func> callees) {
    boolean hasAny = hasUnknownExit(op);
    for (int i = 0; !hasAny && i < callees.size(); i++) {
      hasAny = hasUnknownExit(callees.get(i).op());
    }
    if (!hasAny) {
      return List.of();
    }
    Set<Op> bodies = new LinkedHashSet<>(List.of(op));
    callees.forEach(callee -> bodies.add(callee.op()));
    List<UnknownExit> exits = new ArrayList<>(0);
    for (Op body : bodies) {
      for (Op last : lastOps(body)) {
        if (isUnknownExit(last)) {
          exits.add(exit(last, op, op.has(Trait.CALL) ? Set.of() : bodies));
        }
      }
    }
    return List.copyOf(exits);
  }

  /** Nearly all bodies have none, and for those this allocates little. */
  private boolean hasUnknownExit(Op body) {
    for (int r = 0; r < body.regions().size(); r++) {
      List<Block> blocks = body.region(r).blocks();
      for (int b = 0; b < blocks.size(); b++) {
        Optional<Op> last = blocks.get(b).last();
        if (last.isPresent() && isUnknownExit(last.get())) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isUnknownExit(Op last) {
    return table.get(last).isEmpty() && isUnknownTerminator(last);
  }

  private static UnknownExit exit(Op terminator, Op owner, Set<Op> reentered) {
    List<Jump> jumps = new ArrayList<>(List.of(jump(owner, terminator, owner)));
    List<Value> outputs = new ArrayList<>(owner.results());
    outputs.removeIf(result -> result.type().isControl());
    for (Op body : reentered) {
      for (Block entry : entries(body)) {
        jumps.add(jump(owner, terminator, entry));
        outputs.addAll(entry.arguments());
      }
    }
    return new UnknownExit(terminator, List.copyOf(jumps), List.copyOf(outputs));
  }

  /**
   * Returns whether an op with no declared flow ends a body whose own flow cannot account for it.
   */
  private boolean isUnknownTerminator(Op op) {
    boolean branches = !op.successors().isEmpty();
    boolean mayTerminate = branches || !op.isRegistered() || op.has(Trait.TERMINATOR);
    if (!mayTerminate || op.next().isPresent() || op.parent().isEmpty()) {
      return false;
    }
    Op owner = op.parent().get();
    if (owner.has(Trait.FUNCTION)) {
      return !op.isReturn();
    }
    // Whoever declares the flow of an op that no dialect defines knows its terminators as well.
    boolean isForeign = !op.isRegistered() && owner.isRegistered();
    return (branches || isForeign) && table.get(owner).isPresent();
  }

  static List<Func> resolve(Op op, List<Attribute.Symbol> symbols) {
    if (symbols.isEmpty()) {
      return List.of();
    }
    return symbols.stream().flatMap(symbol -> Func.resolve(op, symbol).stream()).toList();
  }

  private static Jump jump(Op owner, Op from, IrNode to) {
    return new Jump(owner, from, to, Guard.ALWAYS, List.of());
  }

  private static List<Block> entries(Op op) {
    List<Block> entries = new ArrayList<>();
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        entries.add(region.entry());
      }
    }
    return entries;
  }

  private static List<Op> lastOps(Op op) {
    List<Op> lastOps = new ArrayList<>(2);
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        block.last().ifPresent(lastOps::add);
      }
    }
    return lastOps;
  }
}
