package dev.settle.placer.lowering;

import dev.settle.io.SideTask;
import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.diagnostics.StructureReport;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.NodeOrder;
import dev.settle.placer.workgraph.Operands;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.Vertex.Label;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.List;
import java.util.Locale;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;

/** Turns a body into a {@link WorkGraph}, with TensorFlow's order of nodes and of edges. */
public final class GraphImport {
  private final Session session;
  private final Body body;
  private final Operands operands;
  private final WorkGraph graph;

  /** The vertex of the node at each index. */
  private final int[] ids;

  private GraphImport(Session session, Body body) {
    this.session = session;
    this.body = body;
    this.operands = new Operands(body);
    this.ids = new int[body.nodes().size()];
    this.graph = new WorkGraph(body, operands.count() + body.nodes().size() / 4);
  }

  /** Imports a body, and reports whatever TensorFlow refuses while it does so. */
  public static WorkGraph read(Session session, Body body, Findings findings) {
    SideTask<List<Node>> invalidNames =
        SideTask.start(body.nodes().size(), () -> StructureReport.invalidNames(body));
    GraphImport reader = new GraphImport(session, body);
    NodeOrder order = reader.fillGraph();
    new StructureReport(session.problemsIn(body), reader.graph, findings)
        .write(order, invalidNames.join());
    return reader.graph;
  }

  /** Imports a body whose faults have been reported already. */
  public static WorkGraph read(Session session, Body body) {
    GraphImport reader = new GraphImport(session, body);
    reader.fillGraph();
    return reader.graph;
  }

  private NodeOrder fillGraph() {
    NodeOrder order = new NodeOrder(body, operands, session.kinds);
    int[] indexes = order.sort();
    addVertices(indexes);
    addEdges(indexes);
    return order;
  }

  private void addVertices(int[] indexes) {
    OpDef signature = body.definition().orElse(OpDef.getDefaultInstance());
    for (OpDef.ArgDef argument : signature.getInputArgList()) {
      DataType type = argument.getType();
      NodeKind kind = session.kinds.added("_Arg", type, List.of(), List.of(type));
      graph.arguments.add(graph.add(argument.getName(), kind, graph.top));
    }
    List<Node> nodes = body.nodes();
    for (int index : indexes) {
      addVertex(nodes.get(index));
    }
    for (OpDef.ArgDef result : signature.getOutputArgList()) {
      DataType type = result.getType();
      NodeKind kind = session.kinds.added("_Retval", type, List.of(type), List.of());
      String name = result.getName().toLowerCase(Locale.ROOT) + "_RetVal";
      graph.results.add(graph.add(name, kind, graph.top));
    }
  }

  private void addVertex(Node node) {
    Vertex vertex = graph.add(node.name(), session.kinds.of(node), graph.top);
    vertex.node = node;
    vertex.request = session.requests.of(node.device());
    vertex.labels = labels(vertex, node.colocations());
    graph.top.set(node, vertex);
    ids[node.index()] = vertex.id;
  }

  private static List<Label> labels(Vertex writer, List<String> written) {
    if (written.isEmpty()) {
      return List.of();
    }
    Label[] labels = new Label[written.size()];
    for (int i = 0; i < written.size(); i++) {
      labels[i] = new Label(written.get(i), writer, written.get(i));
    }
    return List.of(labels);
  }

  private void addEdges(int[] indexes) {
    for (int index : indexes) {
      addInputs(index, false);
    }
    int start = operands.start(indexes.length);
    for (int i = 0; i < Math.min(graph.results.size(), operands.count() - start); i++) {
      connect(start + i, graph.results.get(i).id, 0);
    }
    for (int i = 0; i < indexes.length && !operands.isSorted(); i++) {
      addInputs(indexes[i], true);
    }
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (graph.firstOut(vertex) == WorkGraph.END) {
        graph.connect(vertex, WorkGraph.CONTROL, WorkGraph.SINK, WorkGraph.CONTROL);
      }
    }
  }

  /** Adds the edges into a node from earlier ones, or else those from later ones. */
  private void addInputs(int index, boolean backEdges) {
    for (int at = operands.start(index); at < operands.end(index); at++) {
      int source = operands.source(at);
      if ((source >= 0 && ids[source] >= ids[index]) == backEdges) {
        connect(at, ids[index], at - operands.start(index));
      }
    }
  }

  private void connect(int operand, int target, int targetPort) {
    int source = operands.source(operand);
    int port = operands.port(operand);
    if (source == Operands.ARGUMENT) {
      graph.connect(graph.arguments.get(port).id, 0, target, targetPort);
    } else if (source != Operands.MISSING) {
      graph.connect(ids[source], port, target, port == WorkGraph.CONTROL ? port : targetPort);
    }
  }
}
