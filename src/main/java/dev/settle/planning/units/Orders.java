package dev.settle.planning.units;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.IntGraph;
import dev.settle.planning.Dice;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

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

  /** Searches up from each vertex that has no successor, in the order of {@code vertices}. */
  private static int[] postorder(int[][] predecessors, int[] vertices) {
    IntGraph upward = IntGraph.of(predecessors);
    int[] successorCounts = upward.inDegrees();
    int[] sinks = Arrays.stream(vertices).filter(vertex -> successorCounts[vertex] == 0).toArray();
    return new DepthFirst(upward, sinks).postorder();
  }
}
