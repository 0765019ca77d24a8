package dev.settle.passes;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.HashMap;
import java.util.List;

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
    Builder.atEnd(to.body()).copy(from.body().ops(), new HashMap<>());
  }
}
