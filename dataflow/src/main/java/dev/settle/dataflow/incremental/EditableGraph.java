package dev.settle.dataflow.incremental;

import dev.settle.graph.algo.IntGraph;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * A frozen graph under an overlay of added and removed edges. An edit takes constant time even at a
 * node with a million neighbours, such as the control point of a long block.
 */
final class EditableGraph {
  /** How a node's neighbours differ from its frozen ones. */
  private record Difference(IntHashSet added, IntHashSet removed) {}

  private final IntGraph frozen;
  private final IntObjectHashMap<Difference> differences = new IntObjectHashMap<>();

  /** The keys of {@link #differences}, which spares most nodes a look-up. */
  private final BitSet edited;

  EditableGraph(IntGraph frozen) {
    this.frozen = frozen;
    this.edited = new BitSet(frozen.size());
  }

  void forEachNeighbour(int node, IntConsumer action) {
    Difference difference = edited.get(node) ? differences.get(node) : null;
    for (int edge = frozen.start(node); edge < frozen.end(node); edge++) {
      int neighbour = frozen.neighbour(edge);
      if (difference == null || !difference.removed().contains(neighbour)) {
        action.accept(neighbour);
      }
    }
    if (difference != null) {
      difference.added().forEach(action::accept);
    }
  }

  /** Returns a copy of a node's neighbours. */
  IntArrayList neighbours(int node) {
    IntArrayList neighbours = new IntArrayList();
    forEachNeighbour(node, neighbours::add);
    return neighbours;
  }

  /** Adds an edge, which must not be there. */
  void add(int node, int neighbour) {
    Difference difference = differenceAt(node);
    if (!difference.removed().remove(neighbour)) {
      difference.added().add(neighbour);
    }
  }

  /** Removes every edge from a node to a neighbour. There must be one. */
  void remove(int node, int neighbour) {
    Difference difference = differenceAt(node);
    if (!difference.added().remove(neighbour)) {
      difference.removed().add(neighbour);
    }
  }

  private Difference differenceAt(int node) {
    edited.set(node);
    return differences.getIfAbsentPut(
        node, () -> new Difference(new IntHashSet(2), new IntHashSet(2)));
  }
}
