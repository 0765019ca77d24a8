package dev.settle.jit.ordering;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * The edges by which one op comes before another. An op's own node stands for its end. One that
 * holds other ops has a second node for its start.
 */
final class OrderEdges {
  private final Dependencies.Builder edges;
  private final IntIntHashMap starts = new IntIntHashMap();

  OrderEdges(Dependencies.Builder edges) {
    this.edges = edges;
  }

  /** Adds the edges to an op, to the ops directly inside it and to the blocks that it jumps to. */
  void add(Op op) {
    if (op.has(Trait.FUNCTION) || op.has(Trait.SYMBOL_TABLE)) {
      return;
    }
    int start = start(op);
    for (int i = 0; i < op.operandCount(); i++) {
      if (op.operand(i) instanceof Value.Result input && !isBackEdge(input.owner(), op)) {
        edges.addEdge(edges.node(input.owner()), start);
      }
    }
    if (!isConcurrent(op.block().owner())) {
      op.previous().ifPresent(previous -> edges.addEdge(edges.node(previous), start));
      for (Block successor : op.successors()) {
        successor.first().ifPresent(first -> edges.addEdge(edges.node(op), start(first)));
      }
    }
    if (!op.regions().isEmpty() && !isWholeFunction(op)) {
      addRegions(op);
    }
  }

  private void addRegions(Op op) {
    int end = edges.node(op);
    edges.addEdge(start(op), end);
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        for (Op inner : block) {
          if (isConcurrent(op) || inner.previous().isEmpty()) {
            edges.addEdge(start(op), start(inner));
          }
          if (isConcurrent(op) || inner.next().isEmpty()) {
            edges.addEdge(edges.node(inner), end);
          }
        }
      }
    }
    if (op.is("tf.WhileRegion") && op.regions().size() == 2) {
      addConditionBeforeBody(op.region(0), op.region(1));
    }
  }

  private void addConditionBeforeBody(Region condition, Region body) {
    for (Op exit : condition.exits()) {
      body.entry().first().ifPresent(first -> edges.addEdge(edges.node(exit), start(first)));
    }
  }

  private int start(Op op) {
    if (op.regions().isEmpty()) {
      return edges.node(op);
    }
    return starts.getIfAbsentPut(op.id(), () -> edges.addNode(op));
  }

  /** Nothing comes before or after such a graph, which spares two edges for each of its ops. */
  private static boolean isWholeFunction(Op op) {
    return isConcurrent(op)
        && op.block().owner().has(Trait.FUNCTION)
        && op.block().isEntry()
        && op.previous().isEmpty()
        && op.next().filter(Op::isReturn).isPresent();
  }

  private static boolean isConcurrent(Op holder) {
    return holder.is("tf_executor.graph");
  }

  /** In MLIR a back edge is no operand, since {@code NextIteration} is split in two. */
  private static boolean isBackEdge(Op source, Op target) {
    return (target.is("tf.Merge") || target.is("tf.RefMerge")) && XlaOps.isNextIteration(source);
  }
}
