package dev.settle.placer.lowering;

import dev.settle.placer.workgraph.EdgeTable;
import dev.settle.placer.workgraph.Operands;
import dev.settle.placer.workgraph.WorkGraph;

/**
 * Numbers a body's edges as TensorFlow does on import. The vertices are the function's arguments,
 * then the nodes in the order of import, and then the function's results.
 */
final class EdgeImport {
  private final Operands operands;
  private final int[] indexes;
  private final int arguments;
  private final int results;

  /** The vertex of the node at each index. */
  private final int[] ids;

  EdgeImport(Operands operands, int[] indexes, int arguments, int results) {
    this.operands = operands;
    this.indexes = indexes;
    this.arguments = arguments;
    this.results = results;
    ids = new int[indexes.length];
    for (int turn = 0; turn < indexes.length; turn++) {
      ids[indexes[turn]] = arguments + turn;
    }
  }

  int vertexCount() {
    return arguments + indexes.length + results;
  }

  EdgeTable read() {
    EdgeTable edges = new EdgeTable(vertexCount(), operands.count() + indexes.length / 8);
    for (int index : indexes) {
      addInputs(index, false, edges);
    }
    int start = operands.start(indexes.length);
    for (int i = 0; i < Math.min(results, operands.count() - start); i++) {
      connect(start + i, arguments + indexes.length + i, 0, edges);
    }
    for (int i = 0; i < indexes.length && !operands.isSorted(); i++) {
      addInputs(indexes[i], true, edges);
    }
    for (int vertex = 0; vertex < vertexCount(); vertex++) {
      if (edges.firstOut(vertex) == WorkGraph.END) {
        edges.connect(vertex, WorkGraph.CONTROL, WorkGraph.SINK, WorkGraph.CONTROL);
      }
    }
    return edges;
  }

  /** Adds the edges into a node from earlier ones, or else those from later ones. */
  private void addInputs(int index, boolean backEdges, EdgeTable edges) {
    for (int at = operands.start(index); at < operands.end(index); at++) {
      int source = operands.source(at);
      if ((source >= 0 && ids[source] >= ids[index]) == backEdges) {
        connect(at, ids[index], at - operands.start(index), edges);
      }
    }
  }

  private void connect(int operand, int target, int targetPort, EdgeTable edges) {
    int source = operands.source(operand);
    int port = operands.port(operand);
    if (source == Operands.ARGUMENT) {
      edges.connect(port, 0, target, targetPort);
    } else if (source != Operands.MISSING) {
      edges.connect(ids[source], port, target, port == WorkGraph.CONTROL ? port : targetPort);
    }
  }
}
