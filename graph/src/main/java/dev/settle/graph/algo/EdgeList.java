package dev.settle.graph.algo;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Collects edges in any order and in one pass, where {@link IntGraph.Builder} takes two. The
 * targets may be numbers of another kind, such as the tasks of each group, as long as nothing
 * treats the result as a graph on its own nodes.
 */
public final class EdgeList {
  private final int size;
  private final IntArrayList sources = new IntArrayList();
  private final IntArrayList targets = new IntArrayList();

  /** Starts with no edge from any node below {@code size}. */
  public EdgeList(int size) {
    this.size = size;
  }

  /** Returns the edges of some rows turned round. Every entry is below {@code targetCount}. */
  public static EdgeList reversed(int[][] rows, int targetCount) {
    EdgeList edges = new EdgeList(targetCount);
    for (int source = 0; source < rows.length; source++) {
      for (int target : rows[source]) {
        edges.add(target, source);
      }
    }
    return edges;
  }

  /** Adds an edge. */
  public void add(int source, int target) {
    sources.add(source);
    targets.add(target);
  }

  /** Returns the graph, with each node's edges in the order added, repeats included. */
  public IntGraph toGraph() {
    IntGraph.Builder builder = new IntGraph.Builder(size);
    for (int i = 0; i < sources.size(); i++) {
      builder.reserve(sources.get(i), 1);
    }
    builder.open();
    for (int i = 0; i < sources.size(); i++) {
      builder.add(sources.get(i), targets.get(i));
    }
    return builder.build();
  }

  /** Returns each node's distinct targets in rising order, for loops that need a plain array. */
  public int[][] toSortedRows() {
    IntGraph graph = toGraph();
    int[][] rows = new int[size][];
    for (int node = 0; node < size; node++) {
      rows[node] = sortedDistinct(graph.neighbours(node));
    }
    return rows;
  }

  private static int[] sortedDistinct(int[] row) {
    Arrays.sort(row);
    int count = 0;
    for (int target : row) {
      if (count == 0 || row[count - 1] != target) {
        row[count++] = target;
      }
    }
    return count == row.length ? row : Arrays.copyOf(row, count);
  }
}
