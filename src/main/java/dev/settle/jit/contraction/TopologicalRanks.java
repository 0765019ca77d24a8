package dev.settle.jit.contraction;

import java.util.Arrays;

/**
 * A topological order that is kept up as edges are added, by Pearce and Kelly's method. Any order
 * would serve to find cycles, but sweeps follow this one, so it must be exactly TensorFlow's.
 */
final class TopologicalRanks {
  /** How many entries of a list can be scanned in the time of looking up one edge. */
  private static final int LOOKUP_COST = 4;

  private final EdgeSet graph;
  private final int[] ranks;
  private final int[] vertexAt;

  /** By rank, whether the reordering under way has found the vertex. */
  private final boolean[] isFound;

  /** The ranks that the reordering has found: those of descendants, and then of ancestors. */
  private final int[] found;

  /** The vertices of those ranks, in their new order. */
  private final int[] moved;

  private int foundCount;

  /** Starts with each vertex's number as its rank. */
  TopologicalRanks(EdgeSet graph, int size) {
    this.graph = graph;
    ranks = new int[size];
    for (int vertex = 0; vertex < size; vertex++) {
      ranks[vertex] = vertex;
    }
    vertexAt = ranks.clone();
    isFound = new boolean[size];
    found = new int[size];
    moved = new int[size];
  }

  int of(int vertex) {
    return ranks[vertex];
  }

  int[] verticesByRank() {
    return vertexAt.clone();
  }

  /**
   * Puts {@code from} before {@code to}, for a new edge between them. Returns false, and changes
   * nothing, if {@code to} reaches {@code from}.
   */
  boolean order(int from, int to) {
    int low = ranks[to];
    int high = ranks[from];
    if (high < low) {
      return true;
    }
    foundCount = 0;
    collect(low, graph.successors, low, high);
    int descendants = foundCount;
    boolean isAcyclic = low != high && !isFound[high];
    if (isAcyclic) {
      collect(high, graph.predecessors, low + 1, high);
      deal(descendants);
    }
    for (int i = 0; i < foundCount; i++) {
      isFound[found[i]] = false;
    }
    return isAcyclic;
  }

  /** Finds the vertex of a rank, and all that it reaches through ranks from low to high. */
  private void collect(int start, NeighbourLists lists, int low, int high) {
    int next = foundCount;
    note(start);
    while (next < foundCount) {
      int vertex = vertexAt[found[next++]];
      if (lists.size(vertex) / LOOKUP_COST > high - low) {
        noteByRank(vertex, lists, low, high);
      } else {
        noteByList(vertex, lists, low, high);
      }
    }
  }

  private void noteByList(int vertex, NeighbourLists lists, int low, int high) {
    for (int i = lists.size(vertex) - 1; i >= 0; i--) {
      int rank = ranks[lists.neighbour(vertex, i)];
      if (rank >= low && rank <= high) {
        note(rank);
      }
    }
  }

  /**
   * A large cluster often moves a few ranks at each merge, and must not scan its list each time.
   */
  @SuppressWarnings("ReferenceEquality")
  private void noteByRank(int vertex, NeighbourLists lists, int low, int high) {
    boolean isForward = lists == graph.successors;
    for (int rank = low; rank <= high; rank++) {
      int other = vertexAt[rank];
      if (!isFound[rank]
          && (isForward ? graph.find(vertex, other) : graph.find(other, vertex)) != EdgeSet.NONE) {
        note(rank);
      }
    }
  }

  private void note(int rank) {
    if (!isFound[rank]) {
      isFound[rank] = true;
      found[foundCount++] = rank;
    }
  }

  /** Deals the found ranks out in ascending order, to the ancestors and then the descendants. */
  private void deal(int descendants) {
    Arrays.sort(found, 0, descendants);
    Arrays.sort(found, descendants, foundCount);
    int ancestors = foundCount - descendants;
    for (int i = 0; i < ancestors; i++) {
      moved[i] = vertexAt[found[descendants + i]];
    }
    for (int i = 0; i < descendants; i++) {
      moved[ancestors + i] = vertexAt[found[i]];
    }
    int first = 0;
    int second = descendants;
    for (int i = 0; i < foundCount; i++) {
      int vertex = moved[i];
      boolean takesFirst =
          second == foundCount || (first < descendants && found[first] < found[second]);
      int rank = found[takesFirst ? first++ : second++];
      ranks[vertex] = rank;
      vertexAt[rank] = vertex;
    }
  }
}
