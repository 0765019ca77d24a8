package dev.settle.planning.units;

import dev.settle.planning.Dice;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Orders of numbered things. */
public final class Orders {
  private Orders() {}

  /** Returns the numbers below {@code count} by rising key, and in their own order on a tie. */
  public static int[] rising(int count, IntToDoubleFunction key) {
    double[] keys = new double[count];
    Arrays.setAll(keys, key);
    Integer[] order = new Integer[count];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, (a, b) -> Double.compare(keys[a], keys[b]));
    return Arrays.stream(order).mapToInt(i -> i).toArray();
  }

  /** Returns the position of each number in {@code order}. */
  public static int[] positions(int[] order) {
    int[] positions = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      positions[order[i]] = i;
    }
    return positions;
  }

  /**
   * Returns a topological order that keeps branches together: a vertex comes right after those of
   * its ancestors that are not yet listed. Vertices and their inputs are taken in their own order.
   */
  public static int[] depthFirst(int[][] predecessors) {
    return postorder(predecessors, IntStream.range(0, predecessors.length).toArray());
  }

  /** Returns an order like {@link #depthFirst(int[][])}, with the branches in a random order. */
  public static int[] depthFirst(int[][] predecessors, Dice dice) {
    int[][] shuffled = new int[predecessors.length][];
    Arrays.setAll(shuffled, vertex -> dice.shuffle(predecessors[vertex].clone()));
    return postorder(shuffled, dice.shuffle(IntStream.range(0, shuffled.length).toArray()));
  }

  private static int[] postorder(int[][] predecessors, int[] roots) {
    boolean[] hasSuccessor = new boolean[roots.length];
    for (int[] list : predecessors) {
      for (int vertex : list) {
        hasSuccessor[vertex] = true;
      }
    }
    IntArrayList order = new IntArrayList(roots.length);
    int[] visited = new int[roots.length];
    boolean[] seen = new boolean[roots.length];
    int[] stack = new int[roots.length];
    for (int root : roots) {
      int depth = hasSuccessor[root] ? -1 : 0;
      stack[0] = root;
      while (depth >= 0) {
        int vertex = stack[depth];
        if (visited[vertex] == predecessors[vertex].length) {
          order.add(vertex);
          depth--;
        } else {
          int next = predecessors[vertex][visited[vertex]++];
          if (!seen[next]) {
            seen[next] = true;
            stack[++depth] = next;
          }
        }
      }
    }
    return order.toArray();
  }
}
