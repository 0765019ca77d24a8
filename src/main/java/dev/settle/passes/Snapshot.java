package dev.settle.passes;

import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A copy of a graph's program, to go back to. Going back keeps the graph itself, with the flows and
 * effects that were added to it, but its ops and values are new objects.
 */
final class Snapshot {
  private final OpGraph graph;
  private final OpGraph saved = new OpGraph();

  Snapshot(OpGraph graph) {
    this.graph = graph;
    copy(graph, saved);
  }

  void restore() {
    // This takes in the ops that a failed pass made and never put in a block.
    List<Op> ops = graph.vertexSet().stream().filter(op -> op != graph.module()).toList();
    ops.forEach(op -> op.setOperands(List.of()));
    ops.stream().filter(op -> !op.isErased()).forEachOrdered(Op::erase);
    graph.module().attributes().toMap().keySet().forEach(graph.module()::removeAttribute);
    copy(saved, graph);
  }

  private static void copy(OpGraph from, OpGraph to) {
    from.module().attributes().toMap().forEach(to.module()::setAttribute);
    to.module().setLocation(from.module().location());
    Map<Block, Block> blocks = new HashMap<>(Map.of(from.body(), to.body()));
    Map<Value, Value> values = new HashMap<>();
    Map<Op, Op> copies = new LinkedHashMap<>();
    List<Op> ops = from.ops();
    for (Op op : ops.subList(1, ops.size())) {
      Op copy =
          to.newOp(
              op.name(), List.of(), Builder.typesOf(op.results()), op.attributes(), op.location());
      Objects.requireNonNull(blocks.get(op.block())).append(copy);
      copies.put(op, copy);
      op.results().forEach(result -> values.put(result, copy.result(result.index())));
      for (Region region : op.regions()) {
        Region twin = copy.addRegion();
        region.blocks().forEach(block -> blocks.put(block, copy(block, twin, values)));
      }
    }
    // An operand or a successor may stand later in the text than its user.
    copies.forEach(
        (op, copy) -> {
          copy.setOperands(op.operands().stream().map(values::get).toList());
          copy.setSuccessors(op.successors().stream().map(blocks::get).toList());
        });
    values.forEach((value, twin) -> value.name().ifPresent(twin::setName));
  }

  private static Block copy(Block block, Region region, Map<Value, Value> values) {
    Block twin = region.addBlock();
    for (int i = 0; i < block.arguments().size(); i++) {
      Value.Argument argument = twin.addArgument(block.argument(i).type());
      argument.setLocation(block.argument(i).location());
      values.put(block.argument(i), argument);
    }
    return twin;
  }
}
