package dev.settle.graph.verify;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Says which blocks of a region dominate which, by Lengauer and Tarjan's algorithm with path
 * compression. Blocks are numbered in depth-first order from the entry.
 */
public final class DominatorTree {
  private static final int NONE = -1;

  private final IntIntHashMap numberById = new IntIntHashMap();
  private final IntGraph predecessors;
  private final int[] semidominators;
  private final int[] ancestors;
  private final int[] labels;
  private final IntArrayList path = new IntArrayList();

  /** A block dominates those whose start lies within its size from its own. */
  private final int[] starts;

  private final int[] sizes;

  /** Works out the tree of a region that has at least one block. */
  public DominatorTree(Region region) {
    List<Block> blocks = region.blocks();
    IntGraph successors = successors(blocks);
    DepthFirst search = new DepthFirst(successors, 0);
    int[] preorder = search.preorder();
    int count = preorder.length;
    int[] numbers = new int[blocks.size()];
    for (int number = 0; number < count; number++) {
      numbers[preorder[number]] = number;
      numberById.put(blocks.get(preorder[number]).id(), number);
    }
    int[] parents = new int[count];
    EdgeList reversed = new EdgeList(count);
    for (int number = 0; number < count; number++) {
      parents[number] = number == 0 ? NONE : numbers[search.parent(preorder[number])];
      for (int successor : successors.neighbours(preorder[number])) {
        reversed.add(numbers[successor], number);
      }
    }
    predecessors = reversed.toGraph();
    semidominators = new int[count];
    Arrays.setAll(semidominators, block -> block);
    labels = semidominators.clone();
    ancestors = new int[count];
    Arrays.fill(ancestors, NONE);
    starts = new int[count];
    sizes = new int[count];
    layOut(immediateDominators(parents));
  }

  boolean isReachable(Block block) {
    return numberById.containsKey(block.id());
  }

  /** Every block dominates one that cannot be reached. */
  boolean dominates(Block first, Block second) {
    int a = numberById.getIfAbsent(first.id(), NONE);
    int b = numberById.getIfAbsent(second.id(), NONE);
    return b == NONE || (a != NONE && covers(a, b));
  }

  /** Returns whether every path to {@code block} takes the edge from one block to its successor. */
  public boolean edgeDominates(Block from, Block to, Block block) {
    if (!isReachable(block) || !dominates(to, block)) {
      return false;
    }
    int source = numberById.getIfAbsent(from.id(), NONE);
    int target = numberById.get(to.id());
    for (int edge = predecessors.start(target); edge < predecessors.end(target); edge++) {
      int other = predecessors.neighbour(edge);
      if (other != source && !covers(target, other)) {
        return false;
      }
    }
    return true;
  }

  private boolean covers(int a, int b) {
    return starts[a] <= starts[b] && starts[b] < starts[a] + sizes[a];
  }

  /** Returns the branches among some blocks, by position. A branch to another region is ignored. */
  private static IntGraph successors(List<Block> blocks) {
    IntIntHashMap positionById = new IntIntHashMap();
    blocks.forEach(block -> positionById.put(block.id(), positionById.size()));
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

  private int[] immediateDominators(int[] parents) {
    int count = parents.length;
    int[] dominators = new int[count];
    int[] firstInBucket = new int[count];
    int[] nextInBucket = new int[count];
    Arrays.fill(firstInBucket, NONE);
    for (int block = count - 1; block > 0; block--) {
      for (int edge = predecessors.start(block); edge < predecessors.end(block); edge++) {
        int candidate = semidominators[evaluate(predecessors.neighbour(edge))];
        semidominators[block] = Math.min(semidominators[block], candidate);
      }
      nextInBucket[block] = firstInBucket[semidominators[block]];
      firstInBucket[semidominators[block]] = block;
      int parent = parents[block];
      ancestors[block] = parent;
      for (int waiting = firstInBucket[parent]; waiting != NONE; waiting = nextInBucket[waiting]) {
        int least = evaluate(waiting);
        dominators[waiting] = semidominators[least] < semidominators[waiting] ? least : parent;
      }
      firstInBucket[parent] = NONE;
    }
    for (int block = 1; block < count; block++) {
      if (dominators[block] != semidominators[block]) {
        dominators[block] = dominators[dominators[block]];
      }
    }
    return dominators;
  }

  /** Returns the block with the least semidominator on the path up to the root of the forest. */
  private int evaluate(int block) {
    for (int v = block; ancestors[v] != NONE && ancestors[ancestors[v]] != NONE; v = ancestors[v]) {
      path.add(v);
    }
    while (path.notEmpty()) {
      int v = path.removeAtIndex(path.size() - 1);
      if (semidominators[labels[ancestors[v]]] < semidominators[labels[v]]) {
        labels[v] = labels[ancestors[v]];
      }
      ancestors[v] = ancestors[ancestors[v]];
    }
    return labels[block];
  }

  /** A block's dominator has a lower number, so two sweeps lay out the tree. */
  private void layOut(int[] dominators) {
    Arrays.fill(sizes, 1);
    for (int block = sizes.length - 1; block > 0; block--) {
      sizes[dominators[block]] += sizes[block];
    }
    int[] used = new int[sizes.length];
    for (int block = 1; block < sizes.length; block++) {
      int dominator = dominators[block];
      starts[block] = starts[dominator] + 1 + used[dominator];
      used[dominator] += sizes[block];
    }
  }
}
