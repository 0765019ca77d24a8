package dev.settle.placer.lowering;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.kernels.NodeKinds;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.tensorflow.proto.DataType;

/**
 * Rewrites the two ops that have no real kernel, {@code AccumulateNV2} and {@code ParallelConcat},
 * into the in-place updates that TensorFlow runs for them.
 */
public final class InPlaceRewrites {
  private final WorkGraph graph;
  private final NodeKinds kinds;

  public InPlaceRewrites(WorkGraph graph, NodeKinds kinds) {
    this.graph = graph;
    this.kinds = kinds;
  }

  public void rewriteAccumulations() {
    rewrite("AccumulateNV2", this::accumulate);
  }

  public void rewriteConcatenations() {
    rewrite("ParallelConcat", this::concatenate);
  }

  private void rewrite(String op, BiConsumer<Vertex, List<Tensor>> rewrite) {
    for (Vertex vertex :
        graph.select(kind -> kind.is(op) && kind.origin() == NodeKind.Origin.TENSORFLOW)) {
      List<Tensor> inputs = graph.inputsByPort(vertex).stream().filter(Objects::nonNull).toList();
      if (!inputs.isEmpty()) {
        rewrite.accept(vertex, inputs);
      }
    }
  }

  private void accumulate(Vertex op, List<Tensor> inputs) {
    DataType type = op.kind.output(0);
    DataType reference = DataTypes.reference(type);
    Tensor sum = add(op, "TemporaryVariable", List.of(), List.of(), reference);
    Tensor shape = add(op, "Shape", inputs.subList(0, 1), List.of(type), DataType.DT_INT32);
    Tensor zero = add(op, "Const", List.of(), List.of(), type);
    Tensor zeros = add(op, "Fill", List.of(shape, zero), List.of(DataType.DT_INT32, type), type);
    Tensor cleared = add(op, "Assign", List.of(sum, zeros), List.of(reference, type), reference);
    graph.awaitedBy(op).forEach(awaited -> graph.order(awaited, cleared.vertex()));
    List<Tensor> updates = new ArrayList<>();
    for (Tensor input : inputs) {
      updates.add(
          add(op, "AssignAdd", List.of(cleared, input), List.of(reference, type), reference));
    }
    finish(
        op,
        kinds.added("DestroyTemporaryVariable", type, List.of(reference), List.of(type)),
        cleared,
        updates);
  }

  private void concatenate(Vertex op, List<Tensor> inputs) {
    DataType type = op.kind.output(0);
    Tensor whole = add(op, "_ParallelConcatStart", List.of(), List.of(), type);
    graph.awaitedBy(op).forEach(awaited -> graph.order(awaited, whole.vertex()));
    List<Tensor> updates = new ArrayList<>();
    for (Tensor input : inputs) {
      updates.add(
          add(op, "_ParallelConcatUpdate", List.of(whole, input), List.of(type, type), type));
    }
    finish(op, kinds.forwarding("Identity", type), whole, updates);
  }

  private Tensor add(
      Vertex op, String type, List<Tensor> inputs, List<DataType> declared, DataType output) {
    NodeKind kind = kinds.added(type, op.kind.output(0), declared, List.of(output));
    return new Tensor(
        graph.addFor(op, graph.newName(op.name + "/Internal"), kind, inputs).withRequestOf(op), 0);
  }

  private void finish(Vertex op, NodeKind kind, Tensor buffer, List<Tensor> updates) {
    Vertex replacement = graph.addFor(op, op.name, kind, List.of(buffer)).withRequestOf(op);
    updates.forEach(update -> graph.order(update.vertex(), replacement));
    graph.redirect(op, List.of(new Tensor(replacement, 0)), replacement);
    graph.replace(op, replacement);
  }
}
