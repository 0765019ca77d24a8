package dev.settle.dataflow.vertex;

import dev.settle.graph.algo.IntGraph;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Pairs the nodes that one analysis has before and after an edit, by their vertex and context. */
final class Renumbering {
  private static final int NONE = -1;

  private final VertexTerms<?, ?, ?> old;
  private final VertexTerms<?, ?, ?> now;
  private final int[] oldCopies;
  private final int[] newCopies;
  private final BitSet reshaped = new BitSet();

  private Renumbering(VertexTerms<?, ?, ?> old, VertexTerms<?, ?, ?> now) {
    this.old = old;
    this.now = now;
    this.oldCopies = new int[now.expansion.copyCount()];
    this.newCopies = new int[old.expansion.copyCount()];
    Arrays.fill(oldCopies, NONE);
  }

  static <V, E> Renumbering between(VertexTerms<V, E, ?> old, VertexTerms<V, E, ?> now) {
    Renumbering pairs = new Renumbering(old, now);
    for (int copy = 0; copy < pairs.newCopies.length; copy++) {
      int vertex = now.graph.find(old.vertex(VertexTerms.nodeBefore(copy)));
      int heir = vertex < 0 ? NONE : now.expansion.copy(vertex, old.expansion.context(copy));
      pairs.newCopies[copy] = heir;
      if (heir != NONE) {
        pairs.oldCopies[heir] = copy;
      } else if (vertex >= 0) {
        pairs.reshaped.set(vertex);
      }
    }
    for (int copy = 0; copy < pairs.oldCopies.length; copy++) {
      if (pairs.oldCopies[copy] == NONE) {
        pairs.reshaped.set(now.expansion.vertex(copy));
      }
    }
    return pairs;
  }

  /** Returns the number that a node had, or -1 if it is new. */
  int oldNode(int node) {
    return translate(oldCopies, node);
  }

  /** Returns the number that an old node has now, or -1 if it is gone. */
  int newNode(int oldNode) {
    return translate(newCopies, oldNode);
  }

  private static int translate(int[] copies, int node) {
    int copy = copies[VertexTerms.copyOf(node)];
    return copy == NONE ? NONE : VertexTerms.onSideOf(node, copy);
  }

  /** Returns the vertices that gained or lost a context, the new ones included. */
  BitSet reshapedVertices() {
    return reshaped;
  }

  IntArrayList nodesWithNewTerms() {
    IntArrayList nodes = new IntArrayList();
    for (int node = 0; node < now.nodeCount(); node++) {
      if (!hasSameTerms(oldNode(node), node)) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  IntArrayList oldNodesWithLostTerms() {
    IntArrayList nodes = new IntArrayList();
    for (int node = 0; node < old.nodeCount(); node++) {
      if (!hasSameTerms(node, newNode(node))) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  private boolean hasSameTerms(int oldNode, int node) {
    if (oldNode == NONE || node == NONE) {
      return false;
    }
    IntGraph before = old.byNode();
    IntGraph after = now.byNode();
    int count = after.end(node) - after.start(node);
    if (count != before.end(oldNode) - before.start(oldNode)) {
      return false;
    }
    // The first term is the node's own, and the others are arcs.
    for (int i = 1; i < count; i++) {
      int oldArc = before.neighbour(before.start(oldNode) + i);
      int arc = after.neighbour(after.start(node) + i);
      if (old.home(oldArc) != oldNode(now.home(arc)) || !old.edge(oldArc).equals(now.edge(arc))) {
        return false;
      }
    }
    return true;
  }
}
