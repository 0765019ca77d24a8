package dev.settle.placer.lowering;

import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.diagnostics.StructureReport;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.kernels.NodeKinds;
import dev.settle.placer.workgraph.Callee;
import dev.settle.placer.workgraph.Request;
import dev.settle.placer.workgraph.Scope;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.PendingCall;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;

/**
 * Runs TensorFlow's lowering pass: marked {@code If}, {@code Case} and {@code While} nodes become
 * {@code Switch} and {@code Merge} nodes around calls, and the calls are then inlined. The added
 * nodes copy requests and ties, so they can move the model's own nodes.
 */
public final class Lowering {
  final WorkGraph graph;
  final NodeKinds kinds;
  final Request.Table requests;

  private final Session session;
  private final Findings findings;
  private final Map<Vertex, PendingCall> pending = new HashMap<>();
  private final Map<Body, WorkGraph> templates = new HashMap<>();

  private Lowering(Session session, WorkGraph graph, Findings findings) {
    this.session = session;
    this.graph = graph;
    this.kinds = session.kinds;
    this.requests = session.requests;
    this.findings = findings;
  }

  public static void run(Session session, WorkGraph graph, Findings findings) {
    if (graph.select(NodeKind::runsFunctions).isEmpty()) {
      return;
    }
    session.charge(session.lowering.growth(graph.top.body));
    Lowering lowering = new Lowering(session, graph, findings);
    // Added vertices go to the end, so this loop reaches nested control flow too.
    for (int id = 0; id < graph.size(); id++) {
      lowering.lower(graph.vertex(id));
    }
  }

  private void lower(Vertex vertex) {
    Node node = vertex.node;
    if (vertex.isRemoved) {
      return;
    }
    if (node == null) {
      PendingCall added = pending.remove(vertex);
      if (added != null) {
        inline(vertex, added.caller(), added.call());
      }
      return;
    }
    List<Callee> calls = vertex.kind.runsFunctions() ? session.lowering.lowered(node) : List.of();
    if (calls.isEmpty() || !isWhole(vertex, node)) {
      return;
    }
    if (session.lowering.isRecursive(node)) {
      StructureReport.reportRecursion(vertex, calls.get(0).function(), findings);
    } else if (calls.get(0).kind() == CallKind.WHILE) {
      LoopLowering.lower(this, vertex, calls.get(0), calls.get(1));
    } else if (calls.get(0).kind().isBranch()) {
      BranchLowering.lower(this, vertex, calls);
    } else {
      inline(vertex, node, calls.get(0));
    }
  }

  private void inline(Vertex vertex, Node caller, Callee call) {
    Body function = call.function();
    boolean refuses = function.attribute("_noinline").map(AttrValue::getB).orElse(false);
    if (refuses || function.attribute("api_implements").isPresent()) {
      if (vertex.node == null) {
        graph.keptCalls.add(new PendingCall(vertex, caller, call));
      }
      return;
    }
    Scope scope = vertex.scope.open(caller, call);
    WorkGraph template = templates.get(function);
    if (template == null) {
      template = GraphImport.read(session, function, findings.within(scope.path));
      templates.put(function, template);
    }
    new Inlining(this, vertex, template, scope).run();
  }

  /** A node with missing or surplus inputs is already reported, and stays as it is. */
  private boolean isWhole(Vertex vertex, Node node) {
    int declared = vertex.kind.inputs().size();
    return node.inputCount() == declared && inputs(vertex).size() == declared;
  }

  /** Returns the data inputs of a vertex that has them all. */
  List<Tensor> inputs(Vertex vertex) {
    return graph.inputsByPort(vertex).stream().filter(Objects::nonNull).toList();
  }

  /** Adds a vertex for {@code op}, named below it, that asks for the same device. */
  Vertex add(Vertex op, String infix, NodeKind kind, List<Tensor> inputs) {
    return graph.addFor(op, graph.newName(op.name + "/" + infix), kind, inputs).withRequestOf(op);
  }

  /** Reserves the name of the call to one of the functions of {@code op}. */
  String callName(Vertex op, Callee call) {
    return graph.newName(op.name + "/" + call.role());
  }

  /** Adds a call to one of the functions of {@code op}, to be inlined in its turn. */
  Vertex addCall(Vertex op, String name, Callee call, List<Tensor> inputs) {
    OpDef signature = call.function().definition().orElseThrow();
    List<DataType> results =
        signature.getOutputArgList().stream().map(OpDef.ArgDef::getType).toList();
    NodeKind kind = kinds.universal(call.function().name(), typesOf(inputs), results);
    Vertex vertex = graph.addFor(op, name, kind, inputs).withRequestOf(op);
    pending.put(vertex, new PendingCall(vertex, Objects.requireNonNull(op.node), call));
    return vertex;
  }

  /** Adds the vertex that keeps the name of {@code op}. Only the main graph's can be fetched. */
  Vertex addReplacement(Vertex op, List<Tensor> outputs) {
    if (outputs.isEmpty() || !graph.top.body.isMain()) {
      return graph.addFor(op, op.name, noOp(), List.of()).withRequestOf(op);
    }
    NodeKind kind = kinds.universal("IdentityN", typesOf(outputs), typesOf(outputs));
    return graph.addFor(op, op.name, kind, outputs).withRequestOf(op);
  }

  NodeKind noOp() {
    return kinds.universal("NoOp", List.of(), List.of());
  }

  /** Returns the kind of a {@code Switch} or {@code _SwitchN} with that many outputs. */
  NodeKind switchOf(String op, Tensor data, Tensor selector, int ways) {
    DataType type = DataTypes.base(data.type());
    return kinds.added(op, type, typesOf(List.of(data, selector)), Collections.nCopies(ways, type));
  }

  NodeKind mergeOf(DataType element, int ways) {
    DataType type = DataTypes.base(element);
    return kinds.added(
        "Merge", type, Collections.nCopies(ways, type), List.of(type, DataType.DT_INT32));
  }

  private static List<DataType> typesOf(List<Tensor> tensors) {
    return tensors.stream().map(tensor -> DataTypes.base(tensor.type())).toList();
  }
}
