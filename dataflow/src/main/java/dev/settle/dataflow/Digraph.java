package dev.settle.dataflow;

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

  /** Takes edges in any order, by a counting sort: reserve room for all, open, and add them. */
  static final class Builder {
    /** Counts are kept two places on, and cursors one place on, so they end up as the starts. */
    private final int[] starts;

    private int[] neighbours = {};

    Builder(int size) {
      starts = new int[size + 2];
    }

    void reserve(int node, int count) {
      starts[node + 2] += count;
    }

    void open() {
      neighbours = new int[accumulate(starts)];
    }

    void add(int node, int neighbour) {
      neighbours[starts[node + 1]++] = neighbour;
    }

    Digraph build() {
      return new Digraph(starts.length - 2, starts, neighbours);
    }
  }

  private final int size;
  private final int[] starts;
  private final int[] neighbours;

  private Digraph(int size, int[] starts, int[] neighbours) {
    this.size = size;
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
    return new Digraph(size, starts, neighbours.toArray());
  }

  /** Replaces each count with the sum of those up to it, and returns the total. */
  static int accumulate(int[] counts) {
    int total = 0;
    for (int i = 0; i < counts.length; i++) {
      total += counts[i];
      counts[i] = total;
    }
    return total;
  }

  int size() {
    return size;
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
    Builder reversed = new Builder(size);
    for (int neighbour : neighbours) {
      reversed.reserve(number.applyAsInt(neighbour), 1);
    }
    reversed.open();
    for (int node = 0; node < size; node++) {
      for (int edge = start(node); edge < end(node); edge++) {
        reversed.add(number.applyAsInt(neighbours[edge]), number.applyAsInt(node));
      }
    }
    return reversed.build();
  }
}
