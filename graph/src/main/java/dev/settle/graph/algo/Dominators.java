package dev.settle.graph.algo;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Says which nodes of a graph dominate which, by Lengauer and Tarjan's algorithm with path
 * compression. Inside, nodes are numbered in depth-first order from the root.
 */
public final class Dominators {
  private static final int NONE = -1;

  private final int[] numbers;
  private final IntGraph predecessors;
  private final int[] semidominators;
  private final int[] ancestors;
  private final int[] labels;
  private final IntArrayList path = new IntArrayList();

  /** A node dominates those whose start lies within its size from its own. */
  private final int[] starts;

  private final int[] sizes;

  /** Works out the dominator tree of all that {@code root} reaches. */
  public Dominators(IntGraph successors, int root) {
    DepthFirst search = new DepthFirst(successors, root);
    int[] preorder = search.preorder();
    int count = preorder.length;
    numbers = new int[successors.size()];
    Arrays.fill(numbers, NONE);
    for (int number = 0; number < count; number++) {
      numbers[preorder[number]] = number;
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
    Arrays.setAll(semidominators, node -> node);
    labels = semidominators.clone();
    ancestors = new int[count];
    Arrays.fill(ancestors, NONE);
    starts = new int[count];
    sizes = new int[count];
    layOut(immediateDominators(parents));
  }

  /** Returns whether there is a path from the root to a node. */
  public boolean reaches(int node) {
    return numbers[node] != NONE;
  }

  /** Every node dominates itself, and any that cannot be reached. */
  public boolean dominates(int first, int second) {
    if (!reaches(first) || !reaches(second)) {
      return !reaches(second);
    }
    return position(first) <= position(second) && position(second) < endOfDominated(first);
  }

  /** Returns the place of a reached node in a preorder of the tree. */
  public int position(int node) {
    return starts[numbers[node]];
  }

  /** Returns the position after the last node that a reached node dominates. */
  public int endOfDominated(int node) {
    return position(node) + sizes[numbers[node]];
  }

  private int[] immediateDominators(int[] parents) {
    int count = parents.length;
    int[] dominators = new int[count];
    int[] firstInBucket = new int[count];
    int[] nextInBucket = new int[count];
    Arrays.fill(firstInBucket, NONE);
    for (int node = count - 1; node > 0; node--) {
      for (int edge = predecessors.start(node); edge < predecessors.end(node); edge++) {
        int candidate = semidominators[evaluate(predecessors.neighbour(edge))];
        semidominators[node] = Math.min(semidominators[node], candidate);
      }
      nextInBucket[node] = firstInBucket[semidominators[node]];
      firstInBucket[semidominators[node]] = node;
      int parent = parents[node];
      ancestors[node] = parent;
      for (int waiting = firstInBucket[parent]; waiting != NONE; waiting = nextInBucket[waiting]) {
        int least = evaluate(waiting);
        dominators[waiting] = semidominators[least] < semidominators[waiting] ? least : parent;
      }
      firstInBucket[parent] = NONE;
    }
    for (int node = 1; node < count; node++) {
      if (dominators[node] != semidominators[node]) {
        dominators[node] = dominators[dominators[node]];
      }
    }
    return dominators;
  }

  /** Returns the node with the least semidominator on the path up to the root of the forest. */
  private int evaluate(int node) {
    for (int v = node; ancestors[v] != NONE && ancestors[ancestors[v]] != NONE; v = ancestors[v]) {
      path.add(v);
    }
    while (path.notEmpty()) {
      int v = path.removeAtIndex(path.size() - 1);
      if (semidominators[labels[ancestors[v]]] < semidominators[labels[v]]) {
        labels[v] = labels[ancestors[v]];
      }
      ancestors[v] = ancestors[ancestors[v]];
    }
    return labels[node];
  }

  /** A node's dominator has a lower number, so two sweeps lay out the tree. */
  private void layOut(int[] dominators) {
    Arrays.fill(sizes, 1);
    for (int node = sizes.length - 1; node > 0; node--) {
      sizes[dominators[node]] += sizes[node];
    }
    int[] used = new int[sizes.length];
    for (int node = 1; node < sizes.length; node++) {
      int dominator = dominators[node];
      starts[node] = starts[dominator] + 1 + used[dominator];
      used[dominator] += sizes[node];
    }
  }
}
