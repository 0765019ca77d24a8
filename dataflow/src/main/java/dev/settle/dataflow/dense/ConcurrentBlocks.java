package dev.settle.dataflow.dense;

import dev.settle.dataflow.index.ControlFlow.BlockInstance;
import dev.settle.dataflow.index.ControlFlow.JumpInstance;
import dev.settle.dataflow.index.Index;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.UnionFind;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Groups the blocks whose ops may interleave: those that an op runs in parallel or on arrival, with
 * all that they hold and call. Blocks are given by their control points.
 */
final class ConcurrentBlocks {
  private final UnionFind groups;
  private final DepthFirst concurrent;

  ConcurrentBlocks(Index index, boolean followsCalls) {
    EdgeList runs = new EdgeList(index.pointCount());
    groups = new UnionFind(index.pointCount());
    int[] blockOf = new int[index.instances().count()];
    for (BlockInstance block : index.controlFlow().blocks()) {
      int instance = block.firstInstance();
      for (Op unused : block.block()) {
        if (index.controlFlow().flowOf(instance) instanceof Flow.Assumed flow) {
          for (Jump jump : flow.jumps()) {
            runs.add(block.point(), block.pointOf().applyAsInt(jump.block().orElseThrow()));
          }
          for (Op callee : followsCalls ? flow.callees() : List.<Op>of()) {
            entriesOf(callee).forEach(entry -> runs.add(block.point(), entry.id()));
          }
        }
        blockOf[instance++] = block.point();
      }
    }
    IntArrayList roots = new IntArrayList();
    IntIntHashMap firstEntered = new IntIntHashMap();
    for (JumpInstance jump : index.controlFlow().jumps()) {
      if (jump.target() >= 0 && (followsCalls || !PointGraphBuilder.crossesCall(jump.jump()))) {
        runs.add(blockOf[jump.owner()], jump.target());
        if (index.controlFlow().flowOf(jump.owner()) instanceof Flow.Declared flow
            && (flow.isParallel() || !flow.runOnArrival().isEmpty())) {
          roots.add(jump.target());
          groups.union(jump.target(), firstEntered.getIfAbsentPut(jump.owner(), jump.target()));
        }
      }
    }
    IntGraph edges = runs.toGraph();
    concurrent = new DepthFirst(edges, roots.toArray());
    for (int block : concurrent.preorder()) {
      for (int entered : edges.neighbours(block)) {
        groups.union(block, entered);
      }
    }
  }

  static List<Block> entriesOf(Op op) {
    return op.regions().stream().filter(region -> !region.isEmpty()).map(Region::entry).toList();
  }

  /** Returns a number that the blocks of one group share, or -1 if the block runs alone. */
  int groupOf(int block) {
    return concurrent.reaches(block) ? groups.find(block) : -1;
  }
}
