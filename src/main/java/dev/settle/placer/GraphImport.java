package dev.settle.placer;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.placer.Vertex.Label;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;

/** Turns a body into a {@link WorkGraph}, with TensorFlow's order of nodes and of edges. */
final class GraphImport {
  private final Session session;
  private final Body body;
  private final NodeOrder order;
  private final WorkGraph graph;

  private GraphImport(Session session, Body body) {
    this.session = session;
    this.body = body;
    this.order = new NodeOrder(body, session.kinds);
    this.graph = new WorkGraph(body, order.operandCount() + body.nodes().size() / 4);
  }

  /** Imports a body, and reports whatever TensorFlow refuses while it does so. */
  static WorkGraph read(Session session, Body body, Findings findings) {
    GraphImport reader = new GraphImport(session, body);
    reader.addVertices();
    reader.addEdges();
    new StructureReport(session, reader.graph, findings).write(reader.order);
    return reader.graph;
  }

  private void addVertices() {
    OpDef signature = body.definition().orElse(OpDef.getDefaultInstance());
    for (OpDef.ArgDef argument : signature.getInputArgList()) {
      DataType type = argument.getType();
      OpKind kind = session.kinds.added("_Arg", type, List.of(), List.of(type));
      graph.arguments.add(graph.add(argument.getName(), kind, graph.top));
    }
    for (int position = 0; position < body.nodes().size(); position++) {
      Node node = body.nodes().get(order.indexes().get(position));
      Vertex vertex = graph.add(node.name(), session.kinds.of(node), graph.top);
      vertex.node = node;
      vertex.request = session.request(node.device());
      vertex.labels = labels(vertex, node.colocations());
      graph.top.set(node, vertex);
    }
    for (OpDef.ArgDef result : signature.getOutputArgList()) {
      DataType type = result.getType();
      OpKind kind = session.kinds.added("_Retval", type, List.of(type), List.of());
      String name = result.getName().toLowerCase(Locale.ROOT) + "_RetVal";
      graph.results.add(graph.add(name, kind, graph.top));
    }
  }

  private static List<Label> labels(Vertex writer, List<String> written) {
    if (written.isEmpty()) {
      return List.of();
    }
    List<Label> labels = new ArrayList<>(written.size());
    for (String name : written) {
      labels.add(new Label(name, writer, name));
    }
    return labels;
  }

  private void addEdges() {
    List<Runnable> backEdges = new ArrayList<>();
    for (int position = 0; position < body.nodes().size(); position++) {
      int index = order.indexes().get(position);
      Op op = body.nodes().get(index).op();
      int target = graph.top.vertex(index).id;
      for (int operand = 0; operand < op.operandCount(); operand++) {
        int source = order.source(index, operand);
        Value value = op.operand(operand);
        int port = operand;
        if (source == NodeOrder.NO_NODE) {
          connectArgument(value, target, port);
        } else if (graph.top.vertex(source).id < target) {
          connect(source, value, target, port);
        } else {
          backEdges.add(() -> connect(source, value, target, port));
        }
      }
    }
    connectResults();
    backEdges.forEach(Runnable::run);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      if (graph.firstOut(vertex) == WorkGraph.END) {
        graph.connect(vertex, WorkGraph.CONTROL, WorkGraph.SINK, WorkGraph.CONTROL);
      }
    }
  }

  private void connectResults() {
    for (int i = 0; i < Math.min(graph.results.size(), body.results().size()); i++) {
      Value value = body.results().get(i);
      Optional<Node> source = value.definingOp().flatMap(Node::find);
      if (source.isPresent()) {
        connect(source.get().index(), value, graph.results.get(i).id, 0);
      } else {
        connectArgument(value, graph.results.get(i).id, 0);
      }
    }
  }

  private void connect(int sourceIndex, Value value, int target, int port) {
    int source = graph.top.vertex(sourceIndex).id;
    if (value.type().isControl()) {
      graph.connect(source, WorkGraph.CONTROL, target, WorkGraph.CONTROL);
    } else {
      graph.connect(source, value.index(), target, port);
    }
  }

  /** A value that is neither a node's nor an argument is a missing input, which gets no edge. */
  private void connectArgument(Value value, int target, int port) {
    if (value instanceof Value.Argument) {
      graph.connect(graph.arguments.get(value.index()).id, 0, target, port);
    }
  }
}
