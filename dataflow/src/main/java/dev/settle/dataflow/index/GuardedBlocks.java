package dev.settle.dataflow.index;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.algo.Dominators;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Says which guards hold where. A guard holds in every block that control reaches only by way of
 * its jump. The jumps of regions and of branches make one graph of blocks, so one dominator tree
 * answers for both a captured value and a dominated use.
 */
final class GuardedBlocks {
  /** A guarded jump that is the only way into {@code entry} and the blocks which that dominates. */
  record Scope(Jump jump, Block entry, Condition condition) {}

  private final Dominators dominators;

  /**
   * For each value that a guard narrows, its innermost scope from each position on. The blocks that
   * one block dominates have consecutive positions.
   */
  private final Map<Value, NavigableMap<Integer, Optional<Scope>>> scopes = new HashMap<>();

  /** The ids of the keys of {@link #scopes}. Few values are, and this spares hashing the rest. */
  private final BitSet narrowed = new BitSet();

  GuardedBlocks(OpGraph graph, List<Block> blocks, List<Flow> flows) {
    Map<Block, List<Jump>> waysIn = new LinkedHashMap<>();
    for (Flow flow : flows) {
      for (Jump jump : flow.jumps()) {
        if (jump.target() instanceof Block to && !startsFunction(to)) {
          waysIn.computeIfAbsent(to, block -> new ArrayList<>()).add(jump);
        }
      }
    }
    int outside = graph.blockIdBound();
    EdgeList edges = new EdgeList(outside + 1);
    for (Block block : blocks) {
      if (waysIn.containsKey(block)) {
        waysIn.get(block).forEach(jump -> edges.add(start(jump).id(), block.id()));
      } else if (block.isEntry()) {
        edges.add(outside, block.id());
      }
    }
    dominators = new Dominators(edges.toGraph(), outside);
    List<Scope> found = new ArrayList<>();
    waysIn.forEach((block, jumps) -> scopeOf(block, jumps).ifPresent(found::add));
    found.sort(Comparator.comparingInt(scope -> dominators.position(scope.entry().id())));
    found.forEach(this::add);
  }

  private static boolean startsFunction(Block block) {
    return block.isEntry() && Func.of(block.owner()).isPresent();
  }

  /** A jump from a callee's return goes on from the call. */
  private static Block start(Jump jump) {
    Op from = jump.source().isReturn() ? jump.owner() : jump.source();
    return from.block();
  }

  /**
   * Returns whether a jump's guard is tested as the jump starts. That of a call's return was tested
   * by the caller, in another run of the function if the call is recursive.
   */
  static boolean testsAtStart(Jump jump) {
    return jump.guard() instanceof Guard.Test test
        && !(jump.source().isReturn() && jump.owner().operands().contains(test.value()));
  }

  private Optional<Scope> scopeOf(Block block, List<Jump> jumps) {
    List<Jump> fromOutside = new ArrayList<>(jumps.size());
    for (Jump jump : jumps) {
      if (!dominators.dominates(block.id(), start(jump).id())) {
        fromOutside.add(jump);
      }
    }
    if (fromOutside.size() == 1
        && !fromOutside.get(0).source().isReturn()
        && fromOutside.get(0).guard() instanceof Guard.Test test) {
      return Optional.of(new Scope(fromOutside.get(0), block, Condition.of(test)));
    }
    return Optional.empty();
  }

  /** A scope must be added after those around it. */
  private void add(Scope scope) {
    int start = dominators.position(scope.entry().id());
    int end = dominators.endOfDominated(scope.entry().id());
    for (Value value : scope.condition().sources()) {
      if (scope.condition().narrows(value)) {
        Optional<Scope> around = innermost(value, end);
        NavigableMap<Integer, Optional<Scope>> own =
            scopes.computeIfAbsent(value, unused -> new TreeMap<>());
        narrowed.set(value.id());
        own.put(start, Optional.of(scope));
        own.put(end, around);
      }
    }
  }

  boolean isEmpty() {
    return scopes.isEmpty();
  }

  /** Returns whether some guard narrows a value. */
  boolean narrows(Value value) {
    return narrowed.get(value.id());
  }

  /** Returns the innermost scope around a block whose guard narrows a value. */
  Optional<Scope> innermost(Value value, Block block) {
    return narrows(value) && dominators.reaches(block.id())
        ? innermost(value, dominators.position(block.id()))
        : Optional.empty();
  }

  private Optional<Scope> innermost(Value value, int position) {
    NavigableMap<Integer, Optional<Scope>> own = scopes.get(value);
    Map.Entry<Integer, Optional<Scope>> latest = own == null ? null : own.floorEntry(position);
    return latest == null ? Optional.empty() : latest.getValue();
  }
}
