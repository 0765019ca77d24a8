package dev.settle.graph.verify;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.algo.Dominators;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** Says which blocks of a region dominate which. */
final class DominatorTree {
  private final IntIntHashMap positionById = new IntIntHashMap();
  private final Dominators dominators;

  /** Works out the tree of a region that has at least one block. */
  DominatorTree(Region region) {
    List<Block> blocks = region.blocks();
    blocks.forEach(block -> positionById.put(block.id(), positionById.size()));
    dominators = new Dominators(successors(blocks), 0);
  }

  boolean isReachable(Block block) {
    return positionById.containsKey(block.id()) && dominators.reaches(positionById.get(block.id()));
  }

  /** Every block dominates one that cannot be reached. */
  boolean dominates(Block first, Block second) {
    if (!isReachable(first) || !isReachable(second)) {
      return !isReachable(second);
    }
    return dominators.dominates(positionById.get(first.id()), positionById.get(second.id()));
  }

  /** Returns the branches among some blocks, by position. A branch to another region is ignored. */
  private IntGraph successors(List<Block> blocks) {
    EdgeList edges = new EdgeList(blocks.size());
    for (int from = 0; from < blocks.size(); from++) {
      for (Block target : blocks.get(from).last().map(Op::successors).orElse(List.of())) {
        if (positionById.containsKey(target.id())) {
          edges.add(from, positionById.get(target.id()));
        }
      }
    }
    return edges.toGraph();
  }
}
