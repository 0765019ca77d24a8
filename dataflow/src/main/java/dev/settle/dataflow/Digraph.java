package dev.settle.dataflow;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A frozen graph on the nodes 0 to {@code size - 1}, in compressed sparse rows: the neighbours of
 * node {@code n} are {@code neighbour(start(n))} up to, but not including, that at {@code end(n)}.
 */
final class Digraph {
  /** Adds the neighbours of one node to a list. */
  @FunctionalInterface
  interface Rows {
    void addNeighbours(int node, IntArrayList to);
  }

  private final int[] starts;
  private final int[] neighbours;

  private Digraph(int[] starts, int[] neighbours) {
    this.starts = starts;
    this.neighbours = neighbours;
  }

  static Digraph of(int size, int expectedEdges, Rows rows) {
    int[] starts = new int[size + 1];
    IntArrayList neighbours = new IntArrayList(expectedEdges);
    for (int node = 0; node < size; node++) {
      rows.addNeighbours(node, neighbours);
      starts[node + 1] = neighbours.size();
    }
    return new Digraph(starts, neighbours.toArray());
  }

  int size() {
    return starts.length - 1;
  }

  int start(int node) {
    return starts[node];
  }

  int end(int node) {
    return starts[node + 1];
  }

  int neighbour(int edge) {
    return neighbours[edge];
  }

  /** Returns the graph with every edge turned round, and every node given a new number. */
  Digraph reversed(IntUnaryOperator number) {
    int[] next = new int[starts.length + 1];
    for (int neighbour : neighbours) {
      next[number.applyAsInt(neighbour) + 2]++;
    }
    for (int i = 2; i < next.length; i++) {
      next[i] += next[i - 1];
    }
    int[] sources = new int[neighbours.length];
    for (int node = 0; node < size(); node++) {
      for (int edge = start(node); edge < end(node); edge++) {
        sources[next[number.applyAsInt(neighbours[edge]) + 1]++] = number.applyAsInt(node);
      }
    }
    return new Digraph(Arrays.copyOf(next, starts.length), sources);
  }
}
