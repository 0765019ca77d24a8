package dev.settle.graph.algo;

import java.util.Arrays;

/**
 * A depth-first search, without recursion. It takes the roots in the order given and each node's
 * edges in the graph's order, and lists only the nodes that it reaches.
 */
public final class DepthFirst {
  /** The parent of a root, and of a node that was not reached. */
  public static final int NONE = -1;

  private final IntGraph graph;
  private final int[] parents;
  private final boolean[] reached;

  /** For each reached node, the next of its edges to follow. */
  private final int[] nextEdges;

  private final int[] preorder;
  private final int[] postorder;
  private int entered;
  private int left;

  /** Searches from each root that the search from an earlier one has not reached. */
  public DepthFirst(IntGraph graph, int... roots) {
    this.graph = graph;
    int size = graph.size();
    parents = new int[size];
    Arrays.fill(parents, NONE);
    reached = new boolean[size];
    nextEdges = new int[size];
    preorder = new int[size];
    postorder = new int[size];
    for (int root : roots) {
      if (!reached[root]) {
        search(root);
      }
    }
  }

  /** Returns the reached nodes, each before those that were found through it. */
  public int[] preorder() {
    return Arrays.copyOf(preorder, entered);
  }

  /** Returns the reached nodes, each after all its neighbours but those along a back edge. */
  public int[] postorder() {
    return Arrays.copyOf(postorder, left);
  }

  /** Returns whether a node is a root, or has a path from one. */
  public boolean reaches(int node) {
    return reached[node];
  }

  /** Returns the node through which another was found, or {@link #NONE}. */
  int parent(int node) {
    return parents[node];
  }

  /** The parents serve as the stack. */
  private void search(int root) {
    enter(root);
    int node = root;
    while (node != NONE) {
      if (nextEdges[node] == graph.end(node)) {
        postorder[left++] = node;
        node = parents[node];
      } else {
        int next = graph.neighbour(nextEdges[node]++);
        if (!reached[next]) {
          parents[next] = node;
          enter(next);
          node = next;
        }
      }
    }
  }

  private void enter(int node) {
    reached[node] = true;
    nextEdges[node] = graph.start(node);
    preorder[entered++] = node;
  }
}
