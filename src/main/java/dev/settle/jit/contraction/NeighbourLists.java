package dev.settle.jit.contraction;

import java.util.Arrays;

/**
 * The successors of every vertex, or the predecessors, in the order that TensorFlow keeps: adding
 * appends, and removing moves the last entry into the gap. Both take constant time, since each edge
 * knows its place.
 */
final class NeighbourLists {
  private static final int[] EMPTY = {};

  private final int[][] edges;
  private final int[] sizes;

  /** For each edge, the vertex at its far end. */
  private final int[] neighbours;

  /** For each edge, its index in its list. */
  private final int[] places;

  NeighbourLists(int vertexCount, int edgeCount) {
    edges = new int[vertexCount][];
    Arrays.fill(edges, EMPTY);
    sizes = new int[vertexCount];
    neighbours = new int[edgeCount];
    places = new int[edgeCount];
  }

  int size(int vertex) {
    return sizes[vertex];
  }

  int edge(int vertex, int index) {
    return edges[vertex][index];
  }

  int farEnd(int edge) {
    return neighbours[edge];
  }

  int neighbour(int vertex, int index) {
    return neighbours[edges[vertex][index]];
  }

  int[] copy(int vertex) {
    int[] copy = new int[sizes[vertex]];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = neighbour(vertex, i);
    }
    return copy;
  }

  /** Returns the edge to a neighbour, or {@link EdgeSet#NONE}, by scanning the list. */
  int scan(int vertex, int neighbour) {
    int[] list = edges[vertex];
    for (int i = sizes[vertex] - 1; i >= 0; i--) {
      if (neighbours[list[i]] == neighbour) {
        return list[i];
      }
    }
    return EdgeSet.NONE;
  }

  /** Returns whether an edge is now in a vertex's list. */
  boolean holds(int vertex, int edge) {
    return places[edge] < sizes[vertex] && edges[vertex][places[edge]] == edge;
  }

  void append(int vertex, int edge, int neighbour) {
    int place = sizes[vertex]++;
    if (place == edges[vertex].length) {
      edges[vertex] = Arrays.copyOf(edges[vertex], Math.max(2, 2 * place));
    }
    edges[vertex][place] = edge;
    places[edge] = place;
    neighbours[edge] = neighbour;
  }

  void remove(int vertex, int edge) {
    int last = edges[vertex][--sizes[vertex]];
    edges[vertex][places[edge]] = last;
    places[last] = places[edge];
  }
}
