package dev.settle.dataflow.incremental;

import dev.settle.graph.algo.IntGraph;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** A frozen graph under an overlay of the rows that have changed. */
final class EditableGraph {
  private final IntGraph frozen;
  private final IntObjectHashMap<IntArrayList> rows = new IntObjectHashMap<>();

  /** The keys of {@link #rows}, which spares most nodes a look-up. */
  private final BitSet edited;

  EditableGraph(IntGraph frozen) {
    this.frozen = frozen;
    this.edited = new BitSet(frozen.size());
  }

  void forEachNeighbour(int node, IntConsumer action) {
    if (edited.get(node)) {
      rows.get(node).forEach(action::accept);
      return;
    }
    for (int edge = frozen.start(node); edge < frozen.end(node); edge++) {
      action.accept(frozen.neighbour(edge));
    }
  }

  /** Returns a copy of a node's neighbours. */
  IntArrayList neighbours(int node) {
    return new IntArrayList(edited.get(node) ? rows.get(node).toArray() : frozen.neighbours(node));
  }

  void add(int node, int neighbour) {
    row(node).add(neighbour);
  }

  /** Removes every edge from a node to a neighbour. */
  void remove(int node, int neighbour) {
    row(node).removeIf(other -> other == neighbour);
  }

  private IntArrayList row(int node) {
    edited.set(node);
    return rows.getIfAbsentPut(node, () -> new IntArrayList(frozen.neighbours(node)));
  }
}
