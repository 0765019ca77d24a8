package dev.settle.graph.algo;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Tarjan's algorithm, without recursion. Run on each node's inputs, it lists every strongly
 * connected component after all that it reads.
 */
public final class StrongComponents {
  private static final int UNSEEN = 0;
  private static final int LISTED = Integer.MAX_VALUE;

  private final int[] order;

  private final BitSet cyclic = new BitSet();

  private final BitSet cycleStarts = new BitSet();

  private final IntGraph inputs;

  /** For each open node, the least depth in {@link #open}, from 1, that it is known to reach. */
  private final int[] low;

  private final IntArrayList open = new IntArrayList();
  private final IntArrayList pathDepths = new IntArrayList();
  private final IntArrayList pathEdges = new IntArrayList();
  private int listed;

  /**
   * Finds the components.
   *
   * @param roots gives the node to start the i-th search from, and must give each node once. The
   *     search stays shallow if most nodes come after their inputs.
   */
  public StrongComponents(IntGraph inputs, IntUnaryOperator roots) {
    this.inputs = inputs;
    int size = inputs.size();
    order = new int[size];
    low = new int[size];
    for (int i = 0; i < size; i++) {
      start(roots.applyAsInt(i));
    }
  }

  /** Returns the nodes, with the members of each component together. It is not a copy. */
  public int[] order() {
    return order;
  }

  /** Returns the positions in {@link #order} of the nodes that lie on a cycle. */
  public BitSet cyclic() {
    return cyclic;
  }

  /** Returns the position of the first member of each component that has a cycle. */
  public BitSet cycleStarts() {
    return cycleStarts;
  }

  /** Returns a number for each node that exactly the members of its component share. */
  public int[] labels() {
    int[] labels = new int[order.length];
    int label = 0;
    for (int position = 0; position < order.length; position++) {
      if (!cyclic.get(position) || cycleStarts.get(position)) {
        label = position;
      }
      labels[order[position]] = label;
    }
    return labels;
  }

  private void start(int root) {
    if (low[root] != UNSEEN) {
      return;
    }
    if (readsOnlyListed(root)) {
      list(root);
      return;
    }
    push(root);
    while (pathDepths.notEmpty()) {
      advance();
    }
  }

  private boolean readsOnlyListed(int node) {
    for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
      if (low[inputs.neighbour(edge)] != LISTED) {
        return false;
      }
    }
    return true;
  }

  private void push(int node) {
    open.add(node);
    low[node] = open.size();
    pathDepths.add(open.size());
    pathEdges.add(inputs.start(node));
  }

  /** Goes on from the end of the path, either down to an unseen input or back up. */
  private void advance() {
    int top = pathDepths.size() - 1;
    int depth = pathDepths.get(top);
    int node = open.get(depth - 1);
    for (int edge = pathEdges.get(top); edge < inputs.end(node); edge++) {
      int input = inputs.neighbour(edge);
      if (low[input] == UNSEEN) {
        pathEdges.set(top, edge);
        push(input);
        return;
      }
      low[node] = Math.min(low[node], low[input]);
    }
    pathDepths.removeAtIndex(top);
    pathEdges.removeAtIndex(top);
    if (low[node] == depth) {
      close(depth);
    }
  }

  private void close(int depth) {
    int first = listed;
    while (open.size() >= depth) {
      list(open.removeAtIndex(open.size() - 1));
    }
    if (listed - first > 1 || readsItself(order[first])) {
      cyclic.set(first, listed);
      cycleStarts.set(first);
    }
  }

  private boolean readsItself(int node) {
    for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
      if (inputs.neighbour(edge) == node) {
        return true;
      }
    }
    return false;
  }

  private void list(int node) {
    low[node] = LISTED;
    order[listed++] = node;
  }
}
