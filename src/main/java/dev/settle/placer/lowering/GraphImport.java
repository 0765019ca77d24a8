package dev.settle.placer.lowering;

import dev.settle.graph.concurrent.SideTask;
import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.diagnostics.StructureReport;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.EdgeTable;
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
  private final NodeOrder order;
  private final WorkGraph graph;

  private GraphImport(Session session, Body body) {
    this.session = session;
    this.body = body;
    Operands operands = new Operands(body);
    order = new NodeOrder(body, operands, session.kinds);
    int[] indexes = order.sort();
    OpDef signature = body.definition().orElse(OpDef.getDefaultInstance());
    EdgeImport edges =
        new EdgeImport(
            operands, indexes, signature.getInputArgCount(), signature.getOutputArgCount());
    SideTask<EdgeTable> connecting = SideTask.start(indexes.length, edges::read);
    graph = new WorkGraph(body, edges.vertexCount());
    addVertices(signature, indexes);
    graph.setEdges(connecting.join());
  }

  /** Imports a body, and reports whatever TensorFlow refuses while it does so. */
  public static WorkGraph read(Session session, Body body, Findings findings) {
    SideTask<List<Node>> invalidNames =
        SideTask.start(body.nodes().size(), () -> StructureReport.invalidNames(body));
    GraphImport reader = new GraphImport(session, body);
    new StructureReport(session.problemsIn(body), reader.graph, findings)
        .write(reader.order, invalidNames.join());
    return reader.graph;
  }

  /** Imports a body whose faults have been reported already. */
  public static WorkGraph read(Session session, Body body) {
    return new GraphImport(session, body).graph;
  }

  private void addVertices(OpDef signature, int[] indexes) {
    for (OpDef.ArgDef argument : signature.getInputArgList()) {
      DataType type = argument.getType();
      NodeKind kind = session.kinds.added("_Arg", type, List.of(), List.of(type));
      graph.arguments.add(graph.addBeforeEdges(argument.getName(), kind, graph.top));
    }
    List<Node> nodes = body.nodes();
    for (int index : indexes) {
      addVertex(nodes.get(index));
    }
    for (OpDef.ArgDef result : signature.getOutputArgList()) {
      DataType type = result.getType();
      NodeKind kind = session.kinds.added("_Retval", type, List.of(type), List.of());
      String name = result.getName().toLowerCase(Locale.ROOT) + "_RetVal";
      graph.results.add(graph.addBeforeEdges(name, kind, graph.top));
    }
  }

  private void addVertex(Node node) {
    Vertex vertex = graph.addBeforeEdges(node.name(), session.kinds.of(node), graph.top);
    vertex.node = node;
    vertex.request = session.requests.of(node.device());
    vertex.labels = labels(vertex, node.colocations());
    graph.top.set(node, vertex);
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
}
