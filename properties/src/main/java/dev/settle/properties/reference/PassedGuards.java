package dev.settle.properties.reference;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The guards that every way to a block has passed. They are found by their definition: without the
 * guarded edge, control could not get there.
 */
final class PassedGuards {
  /** A jump within a function. One that returns from a callee starts at the call. */
  private record Way(Block from, Block to, GuardedEdge edge) {}

  private record Scope(Condition condition, Set<Block> blocks) {}

  private final Map<Block, List<Way>> waysOut = new LinkedHashMap<>();
  private final Set<Block> starts = new HashSet<>();
  private final List<Scope> outermostFirst = new ArrayList<>();

  PassedGuards(OpGraph graph, Collection<OpInstance> instances) {
    graph.ops().forEach(op -> starts.addAll(UnknownFlow.entriesOf(op)));
    for (OpInstance instance : instances) {
      if (instance.site.context().isEmpty() && instance.site.item() != graph.module()) {
        instance.edges.forEach(this::add);
        instance.assumedEdges.forEach(this::add);
      }
    }
    Set<Block> all = reachedWithout(Optional.empty());
    for (Way way : waysOut.values().stream().flatMap(List::stream).toList()) {
      if (way.edge().guard instanceof Guard.Test test && !way.edge().from.item().isReturn()) {
        Set<Block> guarded = new HashSet<>(all);
        guarded.removeAll(reachedWithout(Optional.of(way)));
        outermostFirst.add(new Scope(Condition.of(test), guarded));
      }
    }
    outermostFirst.sort(Comparator.comparingInt(scope -> -scope.blocks().size()));
  }

  private void add(GuardedEdge edge) {
    Optional<Block> target =
        edge.to.map(InContext::item).filter(to -> !to.isEntry() || Func.of(to.owner()).isEmpty());
    if (target.isPresent()) {
      Block from = (edge.from.item().isReturn() ? edge.owner : edge.from).item().block();
      waysOut
          .computeIfAbsent(from, unused -> new ArrayList<>())
          .add(new Way(from, target.get(), edge));
      starts.remove(target.get());
    }
  }

  private Set<Block> reachedWithout(Optional<Way> removed) {
    Set<Block> reached = new HashSet<>(starts);
    Deque<Block> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      for (Way way : waysOut.getOrDefault(pending.pop(), List.of())) {
        if (!removed.equals(Optional.of(way)) && reached.add(way.to())) {
          pending.push(way.to());
        }
      }
    }
    return reached;
  }

  /** Returns the conditions that hold at an op, outermost first. */
  List<Condition> at(Op op) {
    return outermostFirst.stream()
        .filter(scope -> op.parent().isPresent() && scope.blocks().contains(op.block()))
        .map(Scope::condition)
        .toList();
  }
}
