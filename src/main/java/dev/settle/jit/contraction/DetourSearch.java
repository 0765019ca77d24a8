package dev.settle.jit.contraction;

import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Looks for a detour: a path between the ends of an edge that passes through other vertices.
 *
 * <p>It searches from both ends in turn, an edge at a time, and stops as soon as either side runs
 * out. So merging one op into a large cluster costs only what the op's side does.
 */
final class DetourSearch {
  private final TopologicalRanks ranks;
  private final Side forward;
  private final Side backward;

  /** For each vertex that a search has found, the one from which it was reached. */
  private final int[] parents;

  /** For each vertex, the {@link Side#mark} of the last side that found it. */
  private final int[] marks;

  private int marksMade;

  DetourSearch(EdgeSet graph, TopologicalRanks ranks, int size) {
    this.ranks = ranks;
    forward = new Side(graph.successors, size);
    backward = new Side(graph.predecessors, size);
    parents = new int[size];
    marks = new int[size];
  }

  boolean exists(int from, int to) {
    forward.start(from);
    backward.start(to);
    int low = ranks.of(from);
    int high = ranks.of(to);
    Side side = forward;
    Side other = backward;
    while (side.advance()) {
      int reached = side.neighbour;
      if (marks[reached] == other.mark) {
        boolean isTheEdgeItself = side.vertex == side.origin() && reached == other.origin();
        if (!isTheEdgeItself) {
          other.vertex = reached;
          return true;
        }
      } else if (marks[reached] != side.mark
          && ranks.of(reached) > low
          && ranks.of(reached) < high) {
        side.add(reached, side.vertex);
      }
      Side next = other;
      other = side;
      side = next;
    }
    return false;
  }

  /** Returns the vertices of a detour, with both ends, or none if there is no detour. */
  int[] find(int from, int to) {
    IntArrayList path = new IntArrayList();
    if (exists(from, to)) {
      addTrail(forward.vertex, path);
      path.reverseThis();
      addTrail(backward.vertex, path);
    }
    return path.toArray();
  }

  private void addTrail(int start, IntArrayList path) {
    for (int vertex = start; vertex != EdgeSet.NONE; vertex = parents[vertex]) {
      path.add(vertex);
    }
  }

  /** A breadth-first search from one end. */
  private final class Side {
    private final NeighbourLists lists;
    private final int[] queue;
    private int head;
    private int tail;
    private int index;

    int mark;

    /** The near end of the edge last followed. Once the sides meet, the end of this one's trail. */
    int vertex;

    /** The far end of the edge last followed. */
    int neighbour;

    Side(NeighbourLists lists, int size) {
      this.lists = lists;
      queue = new int[size];
    }

    void start(int origin) {
      mark = ++marksMade;
      head = 0;
      tail = 0;
      index = 0;
      add(origin, EdgeSet.NONE);
    }

    int origin() {
      return queue[0];
    }

    void add(int found, int parent) {
      marks[found] = mark;
      parents[found] = parent;
      queue[tail++] = found;
    }

    /** Follows one more edge, and returns false if there is none. */
    boolean advance() {
      while (head < tail && index == lists.size(queue[head])) {
        head++;
        index = 0;
      }
      if (head == tail) {
        return false;
      }
      vertex = queue[head];
      neighbour = lists.neighbour(vertex, index++);
      return true;
    }
  }
}
