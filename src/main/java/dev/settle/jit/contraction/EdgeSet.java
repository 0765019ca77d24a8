package dev.settle.jit.contraction;

import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;

/** The edges of a directed graph, without repeats, listed at both of their ends. */
final class EdgeSet {
  /** No edge, or no vertex. */
  static final int NONE = -1;

  /** The longest list that is quicker to scan than to hash. */
  private static final int SHORT_LIST = 24;

  final NeighbourLists successors;
  final NeighbourLists predecessors;

  /** Where edges between two long lists were last found. An entry may be stale. */
  private final LongIntHashMap hints = new LongIntHashMap();

  private final IntArrayList freeEdges = new IntArrayList();
  private int edgesMade;

  /** Makes a graph that will never have more than {@code mostEdges} edges at once. */
  EdgeSet(int vertexCount, int mostEdges) {
    successors = new NeighbourLists(vertexCount, mostEdges);
    predecessors = new NeighbourLists(vertexCount, mostEdges);
  }

  /** Packs two numbers that are not negative into a key for a map. */
  static long key(int first, int second) {
    return ((long) first << Integer.SIZE) | second;
  }

  /** Returns the edge between two vertices, or {@link #NONE}. */
  int find(int from, int to) {
    if (Math.min(successors.size(from), predecessors.size(to)) <= SHORT_LIST) {
      return scanShorterList(from, to);
    }
    long key = key(from, to);
    int edge = hints.getIfAbsent(key, NONE);
    if (edge != NONE && successors.holds(from, edge) && successors.farEnd(edge) == to) {
      return edge;
    }
    edge = scanShorterList(from, to);
    if (edge != NONE) {
      hints.put(key, edge);
    }
    return edge;
  }

  private int scanShorterList(int from, int to) {
    return successors.size(from) <= predecessors.size(to)
        ? successors.scan(from, to)
        : predecessors.scan(to, from);
  }

  /** Adds an edge, and returns false if it was there already. */
  boolean add(int from, int to) {
    if (find(from, to) != NONE) {
      return false;
    }
    int edge = freeEdges.isEmpty() ? edgesMade++ : freeEdges.removeAtIndex(freeEdges.size() - 1);
    successors.append(from, edge, to);
    predecessors.append(to, edge, from);
    return true;
  }

  void remove(int edge) {
    successors.remove(predecessors.farEnd(edge), edge);
    predecessors.remove(successors.farEnd(edge), edge);
    freeEdges.add(edge);
  }

  /** Removes all edges of a vertex. */
  void isolate(int vertex) {
    while (successors.size(vertex) > 0) {
      remove(successors.edge(vertex, 0));
    }
    while (predecessors.size(vertex) > 0) {
      remove(predecessors.edge(vertex, 0));
    }
  }

  int degree(int vertex) {
    return successors.size(vertex) + predecessors.size(vertex);
  }
}
