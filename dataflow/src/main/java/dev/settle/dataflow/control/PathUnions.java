package dev.settle.dataflow.control;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Unites the sets on a path up a {@link Tree}. Each jump pointer has one union for the nodes that
 * it skips, so a path of any length has a logarithmic number of parts.
 */
final class PathUnions {
  private static final int NOT_YET = -2;

  private final Tree tree;
  private final IntUnaryOperator setAt;
  private final Unions unions;
  private final int[] skipped;

  PathUnions(Tree tree, IntUnaryOperator setAt, Unions unions) {
    this.tree = tree;
    this.setAt = setAt;
    this.unions = unions;
    skipped = new int[tree.size()];
    Arrays.fill(skipped, NOT_YET);
  }

  /** Returns the union of the sets from a node up to, but not including, an ancestor. */
  int upTo(int start, int ancestor) {
    IntArrayList parts = new IntArrayList();
    int node = start;
    while (node != ancestor) {
      boolean canJump = tree.depth(tree.jump(node)) >= tree.depth(ancestor);
      parts.add(canJump ? skippedFrom(node) : setAt.applyAsInt(node));
      node = canJump ? tree.jump(node) : tree.parent(node);
    }
    return unions.union(parts);
  }

  /** Each level of this recursion halves the length of the jump. */
  private int skippedFrom(int node) {
    if (skipped[node] == NOT_YET) {
      int own = setAt.applyAsInt(node);
      int parent = tree.parent(node);
      skipped[node] =
          tree.jump(node) == parent
              ? own
              : unions.union(own, skippedFrom(parent), skippedFrom(tree.jump(parent)));
    }
    return skipped[node];
  }
}
