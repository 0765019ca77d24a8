package dev.settle.dataflow.index;

import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** For each control point, the nodes with a term that waits for it. Only updates need this. */
public final class NodesByPoint {
  private final IntObjectHashMap<IntArrayList> nodes = new IntObjectHashMap<>();

  private NodesByPoint(Terms terms) {
    for (int node = 0; node < terms.size(); node++) {
      for (int term = terms.start(node); term < terms.end(node); term++) {
        add(terms.point(term), node);
      }
    }
  }

  /** Returns the table for some terms of an index, building it once. */
  public static NodesByPoint of(Index index, Terms terms) {
    return index.derived(
        List.of(NodesByPoint.class, terms), NodesByPoint.class, () -> new NodesByPoint(terms));
  }

  void add(int point, int node) {
    nodes.getIfAbsentPut(point, () -> new IntArrayList(2)).add(node);
  }

  /** Returns the nodes behind a point. After edits they may include some that no longer are. */
  public IntList behind(int point) {
    return nodes.getIfAbsent(point, IntArrayList::new);
  }
}
