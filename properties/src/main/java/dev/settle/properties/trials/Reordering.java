package dev.settle.properties.trials;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Puts the ops of each block in another order in which every value is still defined before use. */
final class Reordering {
  private Reordering() {}

  /** Reorders a graph. Of the ops that may come next, {@code next} gives the position of one. */
  static void apply(OpGraph graph, ToIntFunction<List<Op>> next) {
    for (Op op : graph.ops()) {
      op.regions().forEach(region -> region.blocks().forEach(block -> apply(block, next)));
    }
  }

  private static void apply(Block block, ToIntFunction<List<Op>> next) {
    List<Op> waiting = block.ops();
    Optional<Op> terminator = block.last().filter(last -> !block.owner().is(OpGraph.MODULE));
    terminator.ifPresent(waiting::remove);
    Map<Op, Set<Op>> producers = new HashMap<>();
    waiting.forEach(op -> producers.put(op, producersOf(op)));
    while (!waiting.isEmpty()) {
      List<Op> ready =
          waiting.stream()
              .filter(op -> Collections.disjoint(producers.getOrDefault(op, Set.of()), waiting))
              .toList();
      // In a graph region, ops may use each other in a cycle.
      Op op = ready.isEmpty() ? waiting.get(0) : ready.get(next.applyAsInt(ready));
      waiting.remove(op);
      block.append(op);
    }
    terminator.ifPresent(block::append);
  }

  private static Set<Op> producersOf(Op op) {
    return op.preOrder().stream()
        .flatMap(inner -> inner.operands().stream())
        .map(Value::owner)
        .filter(producer -> producer != op)
        .collect(Collectors.toSet());
  }
}
