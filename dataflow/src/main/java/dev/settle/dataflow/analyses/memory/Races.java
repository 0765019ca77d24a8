package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.memory.Buffers.Pointer;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.flow.ExecutionOrder;
import dev.settle.lattice.Subset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which ops may run at the same time: those in one parallel op, and those of one dataflow graph
 * that no path of edges orders. An op in a region or a callee counts as the op that runs it.
 */
final class Races {
  /**
   * The concurrent code that may be under way while an op runs.
   *
   * @param graphs for each block that runs on arrival, those of its ops that lead to the op
   */
  private record Surroundings(Set<Op> parallel, Map<Block, Set<Op>> graphs) {
    boolean isEmpty() {
      return parallel.isEmpty() && graphs.isEmpty();
    }
  }

  private final Solution solution;
  private final CallSites calls;
  private final Map<Op, Surroundings> surroundings = new HashMap<>();
  private final Map<Func, Surroundings> ofFunctions = new HashMap<>();

  /** By place in the block's order: the ops with effects that end before each op starts. */
  private final Map<Block, List<Subset<Op>>> earlier = new HashMap<>();

  /** The writes in concurrent code, by their buffers' keys. It is filled when first needed. */
  private @Nullable Map<Buffer, List<Write>> writes;

  Races(Solution solution, CallSites calls) {
    this.solution = solution;
    this.calls = calls;
  }

  /** Returns the writes to a buffer that may happen while an op runs. */
  List<Write> writesBeside(Op op, Buffer buffer) {
    if (around(op).isEmpty()) {
      return List.of();
    }
    Map<Buffer, List<Write>> all = concurrentWrites();
    Stream<Buffer> keys =
        buffer.mayBeAnother()
            ? all.keySet().stream().filter(buffer::mayAlias)
            : Stream.of(buffer.key(), Buffer.UNKNOWN).filter(buffer::mayAlias);
    return keys.flatMap(key -> all.getOrDefault(key, List.of()).stream())
        .filter(write -> mayOverlap(write.op(), op, buffer))
        .toList();
  }

  private Map<Buffer, List<Write>> concurrentWrites() {
    if (writes != null) {
      return writes;
    }
    Map<Buffer, List<Write>> found = new LinkedHashMap<>();
    for (Op op : solution.graph().ops()) {
      for (Write write : writesBy(op).elements()) {
        for (Pointer target : write.targets().elements()) {
          Buffer key = target.buffer().mayBeAnother() ? Buffer.UNKNOWN : target.buffer().key();
          found.computeIfAbsent(key, unused -> new ArrayList<>()).add(write);
        }
      }
    }
    writes = found;
    return found;
  }

  private Subset<Write> writesBy(Op op) {
    if (op.has(Trait.FUNCTION) || op.has(Trait.SYMBOL_TABLE) || !solution.isReachable(op)) {
      return Subset.empty();
    }
    Subset<Write> own = Write.allBy(op, handle -> solution.get(Buffers.ANALYSIS, handle));
    if (own.isEmpty() || around(op).isEmpty()) {
      return Subset.empty();
    }
    boolean onlyCalls =
        calls.flowOf(op).filter(it -> !it.callees().isEmpty() && !it.callsUnseenCode()).isPresent();
    return onlyCalls ? Subset.empty() : own;
  }

  /** Returns whether two ops, which may be one, may be at work on a buffer at the same time. */
  boolean mayOverlap(Op a, Op b, Buffer buffer) {
    Surroundings first = around(a);
    Surroundings second = around(b);
    // Each thread that allocates a buffer and keeps it to itself has its own.
    Set<Op> apart =
        buffer
            .origin()
            .filter(origin -> buffer.sharing() == Buffer.Sharing.PRIVATE && !buffer.isHandedOn())
            .map(origin -> parallelAround(origin.owner()))
            .orElse(Set.of());
    if (first.parallel().stream()
        .anyMatch(it -> second.parallel().contains(it) && !apart.contains(it))) {
      return true;
    }
    for (Map.Entry<Block, Set<Op>> graph : first.graphs().entrySet()) {
      for (Op other : second.graphs().getOrDefault(graph.getKey(), Set.of())) {
        if (graph.getValue().stream().anyMatch(one -> areUnordered(one, other))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Leaves out a parallel op that the op's function holds as well as being called from. */
  private Set<Op> parallelAround(Op op) {
    return calls.isRecursive(op) ? aroundInFunction(op).parallel() : around(op).parallel();
  }

  /** The iterations of a loop in a dataflow graph overlap. */
  private boolean areUnordered(Op a, Op b) {
    ExecutionOrder order = calls.orderOf(a.block());
    int first = order.placeOf(a);
    int second = order.placeOf(b);
    if (order.mayRepeat(first) && order.mayRepeat(second)) {
      return true;
    }
    List<Subset<Op>> before = earlier.computeIfAbsent(a.block(), block -> findEarlier(order));
    return first != second && !before.get(first).contains(b) && !before.get(second).contains(a);
  }

  private static List<Subset<Op>> findEarlier(ExecutionOrder order) {
    List<Subset<Op>> earlier = new ArrayList<>();
    List<Subset<Op>> upTo = new ArrayList<>();
    for (Op op : order.ops()) {
      Subset<Op> before = Subset.empty();
      for (int input : order.awaitedBy(earlier.size())) {
        before = before.union(upTo.get(input));
      }
      boolean matters =
          !op.regions().isEmpty()
              || !op.attributes().symbols().isEmpty()
              || !Accesses.of(op).isEmpty();
      earlier.add(before);
      upTo.add(matters ? before.with(op) : before);
    }
    return earlier;
  }

  private Surroundings around(Op op) {
    return surroundings.computeIfAbsent(op, this::findSurroundings);
  }

  private Surroundings findSurroundings(Op op) {
    Surroundings all = aroundInFunction(op);
    Func.enclosing(op)
        .ifPresent(it -> add(ofFunctions.computeIfAbsent(it, this::aroundCalls), all));
    return all;
  }

  private Surroundings aroundCalls(Func function) {
    Surroundings all = new Surroundings(new HashSet<>(), new HashMap<>());
    for (Op call : calls.leadingTo(function)) {
      add(aroundInFunction(call), all);
      if (calls.isParallel(call)) {
        all.parallel().add(call);
      }
    }
    return all;
  }

  private static void add(Surroundings more, Surroundings all) {
    all.parallel().addAll(more.parallel());
    more.graphs()
        .forEach(
            (block, ops) -> all.graphs().computeIfAbsent(block, it -> new HashSet<>()).addAll(ops));
  }

  private Surroundings aroundInFunction(Op op) {
    Surroundings found = new Surroundings(new HashSet<>(), new HashMap<>());
    Op inner = op;
    while (!inner.has(Trait.FUNCTION) && inner.parent().isPresent()) {
      Op holder = inner.block().owner();
      if (calls.runsOnArrival(inner.block())) {
        found.graphs().put(inner.block(), new HashSet<>(Set.of(inner)));
      } else if (calls.isParallel(holder)) {
        found.parallel().add(holder);
      }
      inner = holder;
    }
    return found;
  }
}
