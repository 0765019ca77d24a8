package dev.settle.dataflow.analyses.memory;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.flow.CallGraph;
import dev.settle.graph.flow.ExecutionOrder;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** From where, and how often, the ops of a program may run. Answers are found on demand. */
final class CallSites {
  private final FlowGraph flows;
  private final CallGraph calls;
  private final Map<Func, List<Op>> leadingTo = new HashMap<>();
  private final Map<Op, Optional<Flow.Declared>> declared = new HashMap<>();
  private final ObjectIntHashMap<Op> positions = new ObjectIntHashMap<>();
  private final Map<Block, ExecutionOrder> orders = new HashMap<>();

  CallSites(OpGraph graph) {
    flows = FlowGraph.of(graph);
    calls = CallGraph.of(graph);
  }

  CallGraph graph() {
    return calls;
  }

  Optional<Flow.Declared> flowOf(Op op) {
    return declared.computeIfAbsent(op, flows::declaredBy);
  }

  ExecutionOrder orderOf(Block block) {
    return orders.computeIfAbsent(block, ExecutionOrder::of);
  }

  /**
   * Returns whether the last run of {@code first} before a run of {@code second} is always in the
   * same run of its block, so that a value that both use is the same to both.
   */
  boolean leadsStraightTo(Op first, Op second) {
    Op holder = second;
    while (holder.block() != first.block()) {
      holder = holder.block().owner();
      if (holder.has(Trait.FUNCTION) || holder.parent().isEmpty()) {
        return false;
      }
    }
    return placeOf(first) < placeOf(holder) && !repeatsByEdges(first) && !isRecursive(first);
  }

  private int placeOf(Op op) {
    if (runsOnArrival(op.block())) {
      return orderOf(op.block()).placeOf(op);
    }
    if (!positions.containsKey(op)) {
      op.block().forEach(sibling -> positions.put(sibling, positions.size()));
    }
    return positions.get(op);
  }

  /** Returns the calls that may be under way while a function runs. */
  List<Op> leadingTo(Func function) {
    return leadingTo.computeIfAbsent(function, this::findCalls);
  }

  private List<Op> findCalls(Func function) {
    Set<Op> sites = new LinkedHashSet<>();
    new BreadthFirstIterator<>(new EdgeReversedGraph<>(calls), function)
        .forEachRemaining(it -> calls.incomingEdgesOf(it).forEach(call -> sites.add(call.site())));
    return List.copyOf(sites);
  }

  /** Returns whether the function that holds an op may call itself. */
  boolean isRecursive(Op op) {
    Optional<Func> function = Func.enclosing(op);
    return function.isPresent()
        && leadingTo(function.get()).stream().anyMatch(it -> Func.enclosing(it).equals(function));
  }

  /** Returns whether an op runs at most once in each run of an entry point. */
  boolean runsOnce(Op op) {
    Set<Func> seen = new HashSet<>();
    Op site = op;
    while (!isInLoop(site)) {
      Optional<Func> function = Func.enclosing(site);
      if (function.isEmpty() || calls.inDegreeOf(function.get()) == 0) {
        return true;
      }
      if (calls.inDegreeOf(function.get()) > 1 || !seen.add(function.get())) {
        return false;
      }
      site = calls.incomingEdgesOf(function.get()).iterator().next().site();
      if (repeats(site)) {
        return false;
      }
    }
    return false;
  }

  /** Returns whether an op may run more than once in one call of its function. */
  boolean isInLoop(Op op) {
    for (Op inner = op; !inner.has(Trait.FUNCTION) && inner.parent().isPresent(); ) {
      Block block = inner.block();
      // No branch leads back to a region's first block, and any other is taken to be on a cycle.
      if (!block.isEntry() || repeats(block.owner()) || repeatsByEdges(inner)) {
        return true;
      }
      inner = block.owner();
    }
    return false;
  }

  private boolean repeatsByEdges(Op op) {
    return runsOnArrival(op.block())
        && orderOf(op.block()).mayRepeat(orderOf(op.block()).placeOf(op));
  }

  boolean runsOnArrival(Block block) {
    return flowOf(block.owner()).filter(flow -> flow.runOnArrival().contains(block)).isPresent();
  }

  boolean isParallel(Op op) {
    return flowOf(op).filter(Flow.Declared::isParallel).isPresent();
  }

  /** Returns whether one run of an op may run a region or a callee more than once. */
  private boolean repeats(Op op) {
    if (op.has(Trait.FUNCTION) || op.has(Trait.SYMBOL_TABLE)) {
      return false;
    }
    return flowOf(op)
        .map(flow -> flow.isParallel() || !flow.unknownExits().isEmpty() || reenters(flow))
        .orElse(true);
  }

  private static boolean reenters(Flow.Declared flow) {
    return flow.jumps().stream().anyMatch(it -> it.source() != flow.op() && it.block().isPresent());
  }
}
