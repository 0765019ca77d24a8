package dev.settle.graph.algo;

import java.util.Arrays;

/**
 * Disjoint sets of the numbers 0 to {@code size - 1}, with union by rank.
 *
 * <p>No tree is deeper than the logarithm of its size, so paths are not compressed. A query then
 * changes nothing, and any thread may make one once the unions are done.
 */
public final class UnionFind {
  /** Each element's parent, or minus the size of its set if it is the root. */
  private final int[] parents;

  private final byte[] ranks;

  /** Starts with each element in a set of its own. */
  public UnionFind(int size) {
    parents = new int[size];
    Arrays.fill(parents, -1);
    ranks = new byte[size];
  }

  /** Returns the root of an element's set, which is the same for all of its members. */
  public int find(int element) {
    int root = element;
    while (parents[root] >= 0) {
      root = parents[root];
    }
    return root;
  }

  /** Returns the number of members of an element's set. */
  public int sizeOf(int element) {
    return -parents[find(element)];
  }

  /** Returns the root that a union would keep: that of higher rank, or the first's on a tie. */
  public int survivor(int first, int second) {
    int firstRoot = find(first);
    int secondRoot = find(second);
    return ranks[firstRoot] < ranks[secondRoot] ? secondRoot : firstRoot;
  }

  /** Merges the sets of two elements, and returns the {@link #survivor}. */
  public int union(int first, int second) {
    int firstRoot = find(first);
    int secondRoot = find(second);
    if (firstRoot == secondRoot) {
      return firstRoot;
    }
    int root = survivor(firstRoot, secondRoot);
    int child = root == firstRoot ? secondRoot : firstRoot;
    if (ranks[root] == ranks[child]) {
      ranks[root]++;
    }
    parents[root] += parents[child];
    parents[child] = root;
    return root;
  }
}
