package dev.settle.planning.units;

import dev.settle.graph.algo.EdgeList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Merges into its neighbour each unit that takes no time and has only that neighbour, such as a
 * weight. Moving such a leaf to its neighbour's device raises no load, so the merge keeps an
 * optimum of the load objectives, unless the leaf's size then breaks a memory cap.
 */
public final class Leaves {
  private Leaves() {}

  /** Merges leaves until none is left, those that hold memory only if {@code evenWithSize}. */
  public static Units merge(Units units, boolean evenWithSize) {
    int[][] neighbours = neighbours(units);
    int[] degree = Arrays.stream(neighbours).mapToInt(list -> list.length).toArray();
    int[] parent = IntStream.range(0, units.count).toArray();
    IntArrayList merged = new IntArrayList();
    IntArrayList candidates = IntArrayList.newListWith(parent.clone());
    for (int i = 0; i < candidates.size(); i++) {
      int leaf = candidates.get(i);
      if (degree[leaf] != 1 || (units.size[leaf] > 0 && !evenWithSize)) {
        continue;
      }
      int host =
          Arrays.stream(neighbours[leaf]).filter(n -> parent[n] == n).findFirst().orElseThrow();
      if (isFreeBeside(units, leaf, host)) {
        parent[leaf] = host;
        degree[leaf] = 0;
        degree[host]--;
        merged.add(leaf);
        candidates.add(host);
      }
    }
    for (int leaf : merged.reverseThis().toArray()) {
      parent[leaf] = parent[parent[leaf]];
    }
    return new Units(units.problem, task -> parent[units.unitOf[task]]);
  }

  private static boolean isFreeBeside(Units units, int leaf, int host) {
    for (int kind = 0; kind < units.time.length; kind++) {
      if (units.time[kind][leaf] > 0
          || (units.supported[kind][host] && !units.supported[kind][leaf])) {
        return false;
      }
    }
    return true;
  }

  private static int[][] neighbours(Units units) {
    EdgeList neighbours = new EdgeList(units.count);
    int[][] successors = units.successors();
    for (int from = 0; from < units.count; from++) {
      for (int to : successors[from]) {
        neighbours.add(from, to);
        neighbours.add(to, from);
      }
    }
    return neighbours.toSortedRows();
  }
}
