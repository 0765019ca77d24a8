package dev.settle.dataflow.control;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.Dominators;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.UnionFind;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The natural loops of a control-flow graph whose entry is block 0, as a tree. A loop is named by
 * its header. A cycle with several entries is no natural loop.
 */
final class Loops {
  private final Dominators dominators;
  private final DepthFirst search;
  private final int[] preorder;
  private final BitSet headers = new BitSet();

  /** The root of the tree, which stands for all that is in no loop. */
  private final int outside;

  /** For each block, the innermost loop that holds it and that it does not head. */
  private final int[] enclosing;

  private final Tree tree;

  Loops(IntGraph successors) {
    dominators = new Dominators(successors, 0);
    search = new DepthFirst(successors, 0);
    preorder = search.preorder();
    outside = successors.size();
    enclosing = new int[outside];
    Arrays.fill(enclosing, outside);
    findBodies(successors.reversed(block -> block));
    tree = new Tree(outside + 1, outside);
    for (int block : preorder) {
      if (headers.get(block)) {
        tree.add(block, enclosing[block]);
      }
    }
  }

  /** Walks back from each header's back edges, inner loops first, taking those as single blocks. */
  private void findBodies(IntGraph predecessors) {
    UnionFind bodies = new UnionFind(outside);
    int[] headerOfBody = new int[outside];
    Arrays.setAll(headerOfBody, block -> block);
    IntArrayList pending = new IntArrayList();
    for (int i = preorder.length - 1; i >= 0; i--) {
      int header = preorder[i];
      for (int latch : predecessors.neighbours(header)) {
        if (isBackEdge(latch, header)) {
          headers.set(header);
          pending.add(latch);
        }
      }
      while (pending.notEmpty()) {
        int block = headerOfBody[bodies.find(pending.removeAtIndex(pending.size() - 1))];
        if (block != header && search.reaches(block)) {
          enclosing[block] = header;
          bodies.union(bodies.find(block), bodies.find(header));
          headerOfBody[bodies.find(header)] = header;
          pending.addAll(predecessors.neighbours(block));
        }
      }
    }
  }

  /** Returns the blocks that the entry reaches, each after those that dominate it. */
  int[] preorder() {
    return preorder;
  }

  boolean isReached(int block) {
    return search.reaches(block);
  }

  boolean isBackEdge(int from, int to) {
    return search.reaches(from) && dominators.dominates(to, from);
  }

  boolean isHeader(int block) {
    return headers.get(block);
  }

  /** Returns the innermost loop that holds a block, or else {@link #outside}. */
  int innermost(int block) {
    return headers.get(block) ? block : enclosing[block];
  }

  int outside() {
    return outside;
  }

  /** Returns the innermost loop that holds both blocks, or else {@link #outside}. */
  int holdingBoth(int first, int second) {
    return tree.commonAncestor(innermost(first), innermost(second));
  }

  Tree tree() {
    return tree;
  }
}
