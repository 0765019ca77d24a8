package dev.settle.placer.lowering;

import dev.settle.graph.Op;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Scope;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.Vertex.Label;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Replaces one call by a copy of its function. The body's nodes take from the call whatever their
 * requests leave unset, and an {@code Identity} tied to its source stands for each argument and
 * each result.
 */
final class Inlining {
  private final Lowering lowering;
  private final WorkGraph graph;
  private final Vertex call;
  private final WorkGraph template;
  private final Scope scope;

  /** The vertex that stands for each argument and node of the template. */
  private final Vertex[] copies;

  Inlining(Lowering lowering, Vertex call, WorkGraph template, Scope scope) {
    this.lowering = lowering;
    this.graph = lowering.graph;
    this.call = call;
    this.template = template;
    this.scope = scope;
    this.copies = new Vertex[template.size() - template.results.size()];
  }

  void run() {
    Optional<Vertex> start = addStart();
    List<Tensor> inputs = lowering.inputs(call);
    for (int i = 0; i < inputs.size(); i++) {
      copies[i] = addIdentity("input", inputs.get(i)).withRequestOf(inputs.get(i).vertex());
    }
    for (int id = inputs.size(); id < copies.length; id++) {
      Vertex original = template.vertex(id);
      Vertex copy = copy(original);
      if (start.isPresent() && needsFrame(original)) {
        graph.order(start.get(), copy);
      }
    }
    copyLabels();
    copyEdges(start);
    List<Tensor> outputs = addOutputs();
    Vertex done = addDone(start);
    graph.redirect(call, outputs, done);
    Vertex replacement = lowering.addReplacement(call, outputs);
    graph.order(done, replacement);
    graph.replace(call, replacement);
  }

  private Optional<Vertex> addStart() {
    List<Vertex> awaited = graph.awaitedBy(call);
    if (awaited.isEmpty()) {
      return Optional.empty();
    }
    Vertex start = add("input_control_node", lowering.noOp(), List.of()).withRequestOf(call);
    awaited.forEach(vertex -> graph.order(vertex, start));
    return Optional.of(start);
  }

  private Vertex copy(Vertex original) {
    Node node = Objects.requireNonNull(original.node);
    Vertex copy = graph.add(call.name + "/" + original.name, original.kind, scope);
    copy.node = node;
    copy.request = lowering.requests.inlined(original.request, call.request);
    copy.requester = original.request.isEmpty() ? call.requester : copy;
    scope.set(node, copy);
    copies[original.id] = copy;
    return copy;
  }

  /** A node with no input, or a call that waits for nothing, would run outside the branch. */
  private boolean needsFrame(Vertex original) {
    boolean isCall =
        original.kind.has(Category.CALL) || original.kind.origin() == NodeKind.Origin.LIBRARY;
    return template.firstIn(original.id) == WorkGraph.END
        || (isCall && template.awaitedBy(original).isEmpty());
  }

  /** A label that names nothing in the function stays as it is, and may name an outer node. */
  private void copyLabels() {
    Map<String, String> renamed = new HashMap<>();
    for (int id = 0; id < copies.length; id++) {
      renamed.put(template.vertex(id).name, copies[id].name);
    }
    for (int id = template.arguments.size(); id < copies.length; id++) {
      Vertex copy = copies[id];
      List<Label> labels = new ArrayList<>();
      for (Label label : template.vertex(id).labels) {
        String name = renamed.getOrDefault(label.name(), label.name());
        labels.add(new Label(name, copy, label.written()));
      }
      copy.labels = labels;
    }
  }

  private void copyEdges(Optional<Vertex> start) {
    for (int edge = 0; edge < template.edgeCount(); edge++) {
      if (template.source(edge) >= template.arguments.size()) {
        copyEdge(edge);
      }
    }
    for (Vertex argument : template.arguments) {
      start.ifPresent(vertex -> graph.order(vertex, copies[argument.id]));
      for (int edge = template.firstOut(argument.id);
          edge != WorkGraph.END;
          edge = template.nextOut(edge)) {
        copyEdge(edge);
      }
    }
  }

  private void copyEdge(int edge) {
    int target = template.target(edge);
    if (target != WorkGraph.SINK && target < copies.length) {
      graph.connect(
          copies[template.source(edge)].id,
          template.sourcePort(edge),
          copies[target].id,
          template.targetPort(edge));
    }
  }

  private List<Tensor> addOutputs() {
    List<Tensor> outputs = new ArrayList<>();
    for (Vertex result : template.results) {
      int edge = template.firstIn(result.id);
      if (edge == WorkGraph.END) {
        // The function returns a tensor that it does not have, which is already reported.
        NodeKind kind = lowering.kinds.forwarding("Identity", result.kind.input(0));
        outputs.add(new Tensor(add("output", kind, List.of()), 0));
      } else {
        Tensor value = new Tensor(copies[template.source(edge)], template.sourcePort(edge));
        outputs.add(new Tensor(addIdentity("output", value), 0));
      }
    }
    return outputs;
  }

  /** Adds the vertex that waits for the function's side effects. */
  private Vertex addDone(Optional<Vertex> start) {
    Vertex done = add("output_control_node", lowering.noOp(), List.of()).withRequestOf(call);
    for (Node node : scope.body.nodes()) {
      if (isControlResult(node)) {
        graph.order(scope.vertex(node.index()), done);
      }
    }
    if (start.isPresent() && graph.firstIn(done.id) == WorkGraph.END) {
      graph.order(start.get(), done);
    }
    return done;
  }

  /** The function's fetch is the only user of a control value that is no node. */
  private static boolean isControlResult(Node node) {
    Op op = node.op();
    return op.resultCount() > node.outputCount()
        && op.result(node.outputCount()).uses().stream()
            .anyMatch(use -> Node.find(use.user()).isEmpty());
  }

  private Vertex addIdentity(String infix, Tensor input) {
    NodeKind kind = lowering.kinds.forwarding("Identity", input.type());
    return add(infix, kind, List.of(input)).tiedTo(input.vertex());
  }

  private Vertex add(String infix, NodeKind kind, List<Tensor> inputs) {
    return graph.addFor(call, graph.newName("Func/" + call.name + "/" + infix), kind, inputs);
  }
}
