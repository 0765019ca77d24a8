package dev.settle.dataflow.control;

import java.util.function.IntPredicate;

/**
 * A rooted tree that grows by leaves. Besides its parent, each node has one of Myers's jump
 * pointers, by which any ancestor is reached in a logarithmic number of steps.
 */
final class Tree {
  private final int[] parents;
  private final int[] jumps;
  private final int[] depths;

  /** Starts with only the root, which is its own parent, and room for nodes below {@code size}. */
  Tree(int size, int root) {
    parents = new int[size];
    jumps = new int[size];
    depths = new int[size];
    parents[root] = root;
    jumps[root] = root;
  }

  void add(int leaf, int parent) {
    int far = jumps[parent];
    boolean areEquallyLong = depths[parent] - depths[far] == depths[far] - depths[jumps[far]];
    parents[leaf] = parent;
    depths[leaf] = depths[parent] + 1;
    jumps[leaf] = areEquallyLong ? jumps[far] : parent;
  }

  int size() {
    return parents.length;
  }

  int parent(int node) {
    return parents[node];
  }

  int jump(int node) {
    return jumps[node];
  }

  int depth(int node) {
    return depths[node];
  }

  /**
   * Returns the highest node that is reached from {@code start} through ancestors that pass a test.
   * Above one that fails, all must fail.
   */
  int climbWhile(int start, IntPredicate test) {
    int node = start;
    while (depths[node] > 0 && test.test(parents[node])) {
      node = test.test(jumps[node]) ? jumps[node] : parents[node];
    }
    return node;
  }

  private int ancestorAt(int node, int depth) {
    return climbWhile(node, above -> depths[above] >= depth);
  }

  /** A node is its own ancestor. */
  boolean isAncestor(int above, int below) {
    return ancestorAt(below, depths[above]) == above;
  }

  int commonAncestor(int first, int second) {
    int a = ancestorAt(first, depths[second]);
    int b = ancestorAt(second, depths[first]);
    while (a != b) {
      boolean staysBelow = jumps[a] != jumps[b];
      a = staysBelow ? jumps[a] : parents[a];
      b = staysBelow ? jumps[b] : parents[b];
    }
    return a;
  }
}
