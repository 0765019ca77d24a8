package dev.settle.dataflow.control;

import dev.settle.graph.algo.IntGraph;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The branches that decide each node of an acyclic graph. A branch is <em>open</em> at a node that
 * it reaches and that does not post-dominate it. Each node keeps only the open branches between its
 * immediate dominator and itself, so the set for a longer stretch is a union along the dominator
 * tree, as in gated single assignment.
 */
final class DecidingBranches {
  private final IntGraph predecessors;
  private final int[] decisions;
  private final Unions unions;
  private final Tree dominators;
  private final Tree postDominators;
  private final int[] openSinceDominator;
  private final int[] open;
  private final PathUnions paths;

  /**
   * Works out the gates.
   *
   * @param order the nodes that the entry reaches, in topological order. Only the last has no
   *     successor, and no other node has any edge.
   * @param branches the decisions that are made in each node
   * @param cycles the nodes that stand for cycles with several entries. What happens in one also
   *     depends on where it is entered.
   */
  DecidingBranches(IntGraph successors, int[] order, int[] branches, BitSet cycles, Unions unions) {
    this.predecessors = successors.reversed(node -> node);
    this.decisions = branches.clone();
    this.unions = unions;
    dominators = dominatorTree(predecessors, order);
    postDominators =
        dominatorTree(successors, IntArrayList.newListWith(order).toReversed().toArray());
    openSinceDominator = new int[successors.size()];
    open = new int[successors.size()];
    Arrays.fill(open, Unions.NONE);
    paths = new PathUnions(dominators, node -> openSinceDominator[node], unions);
    for (int i = 1; i < order.length; i++) {
      int node = order[i];
      openSinceDominator[node] = findOpenSinceDominator(node);
      open[node] = unions.union(open[dominators.parent(node)], openSinceDominator[node]);
      if (cycles.get(node)) {
        decisions[node] = unions.union(decisions[node], whichEdge(node));
      }
    }
  }

  /** With no cycle, a node's immediate dominator is the common ancestor of its predecessors. */
  private static Tree dominatorTree(IntGraph predecessors, int[] order) {
    Tree tree = new Tree(predecessors.size(), order[0]);
    for (int i = 1; i < order.length; i++) {
      int[] before = predecessors.neighbours(order[i]);
      tree.add(order[i], Arrays.stream(before).reduce(tree::commonAncestor).orElseThrow());
    }
    return tree;
  }

  private int findOpenSinceDominator(int node) {
    int dominator = dominators.parent(node);
    if (postDominators.isAncestor(node, dominator)) {
      return Unions.NONE;
    }
    IntArrayList parts = new IntArrayList();
    for (int from : predecessors.neighbours(node)) {
      if (postDominators.isAncestor(node, from)) {
        // The branches below the highest block that this one post-dominates end here.
        int top = dominators.climbWhile(from, above -> postDominators.isAncestor(node, above));
        parts.add(paths.upTo(top, dominator));
      } else {
        parts.with(decisions[from], paths.upTo(from, dominator));
      }
    }
    return unions.union(parts);
  }

  /** Returns the decisions on which it depends what happens in a node, and how it is left. */
  int madeIn(int node) {
    return decisions[node];
  }

  /** Returns the decisions on which it depends whether a node is reached. */
  int whetherReached(int node) {
    return open[node];
  }

  /** Returns those on which it depends whether a node is reached once its dominator has been. */
  int whetherReachedFrom(int dominator, int node) {
    return paths.upTo(node, dominator);
  }

  /** Returns the decisions on which it depends by which edge a node is entered. */
  int whichEdge(int node) {
    IntArrayList parts = new IntArrayList();
    for (int from : predecessors.neighbours(node)) {
      parts.with(decisions[from], paths.upTo(from, dominators.parent(node)));
    }
    return unions.union(parts);
  }
}
