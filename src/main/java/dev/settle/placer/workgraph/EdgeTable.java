package dev.settle.placer.workgraph;

import static dev.settle.placer.workgraph.WorkGraph.END;
import static dev.settle.placer.workgraph.WorkGraph.SINK;

import java.util.Arrays;

/**
 * The edges of a {@link WorkGraph}, with a linked list of those into each vertex and one of those
 * out of it. It knows vertices only by number, so it can be filled while they are being made.
 */
public final class EdgeTable {
  // The fields of an edge's row in the edges table. A removed edge has the source END.
  private static final int SOURCE = 0;
  private static final int SOURCE_PORT = 1;
  private static final int TARGET = 2;
  private static final int TARGET_PORT = 3;
  private static final int NEXT_IN = 4;
  private static final int NEXT_OUT = 5;
  private static final int EDGE_FIELDS = 6;

  // The fields of a vertex's row in the lists table.
  private static final int FIRST_IN = 0;
  private static final int LAST_IN = 1;
  private static final int FIRST_OUT = 2;
  private static final int LAST_OUT = 3;
  private static final int LIST_FIELDS = 4;

  private int[] edges;
  private int[] lists = {};
  private int count;

  /** Starts with no edges among that many vertices. */
  public EdgeTable(int vertices, int expectedEdges) {
    edges = new int[Math.max(1, expectedEdges) * EDGE_FIELDS];
    coverVertices(vertices);
  }

  /** Makes sure that the vertices below that number have lists. */
  void coverVertices(int vertices) {
    int length = lists.length;
    if (vertices * LIST_FIELDS > length) {
      lists = Arrays.copyOf(lists, Math.max(vertices * LIST_FIELDS, length + length / 2));
      Arrays.fill(lists, length, lists.length, END);
    }
  }

  int count() {
    return count;
  }

  /** Adds an edge at the end of the lists of both its vertices. */
  public void connect(int source, int sourcePort, int target, int targetPort) {
    int edge = count++;
    if (count * EDGE_FIELDS > edges.length) {
      edges = Arrays.copyOf(edges, (count + count / 2) * EDGE_FIELDS);
    }
    int row = edge * EDGE_FIELDS;
    edges[row + SOURCE] = source;
    edges[row + SOURCE_PORT] = sourcePort;
    edges[row + TARGET] = target;
    edges[row + TARGET_PORT] = targetPort;
    edges[row + NEXT_IN] = END;
    edges[row + NEXT_OUT] = END;
    append(source, edge, FIRST_OUT, LAST_OUT, NEXT_OUT);
    if (target != SINK) {
      append(target, edge, FIRST_IN, LAST_IN, NEXT_IN);
    }
  }

  private void append(int vertex, int edge, int first, int last, int next) {
    int tail = lists[vertex * LIST_FIELDS + last];
    if (tail == END) {
      lists[vertex * LIST_FIELDS + first] = edge;
    } else {
      edges[tail * EDGE_FIELDS + next] = edge;
    }
    lists[vertex * LIST_FIELDS + last] = edge;
  }

  void disconnect(int edge) {
    edges[edge * EDGE_FIELDS + SOURCE] = END;
  }

  int source(int edge) {
    return edges[edge * EDGE_FIELDS + SOURCE];
  }

  int sourcePort(int edge) {
    return edges[edge * EDGE_FIELDS + SOURCE_PORT];
  }

  int target(int edge) {
    return edges[edge * EDGE_FIELDS + TARGET];
  }

  int targetPort(int edge) {
    return edges[edge * EDGE_FIELDS + TARGET_PORT];
  }

  int firstIn(int vertex) {
    return present(lists[vertex * LIST_FIELDS + FIRST_IN], NEXT_IN);
  }

  int nextIn(int edge) {
    return present(edges[edge * EDGE_FIELDS + NEXT_IN], NEXT_IN);
  }

  /** Returns the first edge out of a vertex, or {@link WorkGraph#END}. */
  public int firstOut(int vertex) {
    return present(lists[vertex * LIST_FIELDS + FIRST_OUT], NEXT_OUT);
  }

  int nextOut(int edge) {
    return present(edges[edge * EDGE_FIELDS + NEXT_OUT], NEXT_OUT);
  }

  private int present(int from, int next) {
    int edge = from;
    while (edge != END && source(edge) == END) {
      edge = edges[edge * EDGE_FIELDS + next];
    }
    return edge;
  }
}
