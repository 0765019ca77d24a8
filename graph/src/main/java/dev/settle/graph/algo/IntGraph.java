package dev.settle.graph.algo;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A frozen graph on the nodes 0 to {@code size - 1}, in compressed sparse rows: the neighbours of
 * node {@code n} are {@code neighbour(start(n))} up to, but not including, that at {@code end(n)}.
 */
public final class IntGraph {
  /** Adds the neighbours of one node to a list. */
  @FunctionalInterface
  public interface Rows {
    void addNeighbours(int node, IntArrayList to);
  }

  /** Takes edges in any order, by a counting sort: reserve room for all, open, and add them. */
  public static final class Builder {
    /**
     * The offsets, built in place with a prefix sum. Entry {@code n + 2} first counts the edges of
     * node {@code n}, and entry {@code n + 1} then serves as its cursor.
     */
    private final int[] starts;

    private int[] neighbours = {};

    /** Starts a graph of {@code size} nodes. */
    public Builder(int size) {
      starts = new int[size + 2];
    }

    /** Makes room for more edges from a node. */
    public void reserve(int node, int count) {
      starts[node + 2] += count;
    }

    /** Ends the reserving. */
    public void open() {
      neighbours = new int[accumulate(starts)];
    }

    /** Adds an edge. Exactly as many must be added as were reserved. */
    public void add(int node, int neighbour) {
      neighbours[starts[node + 1]++] = neighbour;
    }

    /** Returns the graph. */
    public IntGraph build() {
      return new IntGraph(starts.length - 2, starts, neighbours);
    }
  }

  private final int size;
  private final int[] starts;
  private final int[] neighbours;

  private IntGraph(int size, int[] starts, int[] neighbours) {
    this.size = size;
    this.starts = starts;
    this.neighbours = neighbours;
  }

  /** Returns the graph whose rows are given node by node. */
  public static IntGraph of(int size, int expectedEdges, Rows rows) {
    int[] starts = new int[size + 1];
    IntArrayList neighbours = new IntArrayList(expectedEdges);
    for (int node = 0; node < size; node++) {
      rows.addNeighbours(node, neighbours);
      starts[node + 1] = neighbours.size();
    }
    return new IntGraph(size, starts, neighbours.toArray());
  }

  /** Returns the graph that has an edge from each node {@code n} to each of {@code rows[n]}. */
  public static IntGraph of(int[][] rows) {
    return of(rows.length, rows.length, (node, to) -> to.addAll(rows[node]));
  }

  /** Replaces each count with the sum of those up to it, and returns the total. */
  public static int accumulate(int[] counts) {
    int total = 0;
    for (int i = 0; i < counts.length; i++) {
      total += counts[i];
      counts[i] = total;
    }
    return total;
  }

  /** Returns the number of nodes. */
  public int size() {
    return size;
  }

  /** Returns the number of the first edge from a node. */
  public int start(int node) {
    return starts[node];
  }

  /** Returns the number after that of the last edge from a node. */
  public int end(int node) {
    return starts[node + 1];
  }

  /** Returns the node that an edge leads to. */
  public int neighbour(int edge) {
    return neighbours[edge];
  }

  /** Returns a copy of a node's neighbours. */
  public int[] neighbours(int node) {
    return Arrays.copyOfRange(neighbours, start(node), end(node));
  }

  /** Returns the number of edges into each node. */
  public int[] inDegrees() {
    int[] degrees = new int[size];
    for (int neighbour : neighbours) {
      degrees[neighbour]++;
    }
    return degrees;
  }

  /** Returns the graph with every edge turned round, and every node given a new number. */
  public IntGraph reversed(IntUnaryOperator number) {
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
