package dev.settle.placer.types;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.types.TypeRules.TypeFunction;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.Node;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.FullTypeDef;

/**
 * The full types of a graph's outputs, as TensorFlow's last pass before placement leaves them.
 *
 * <p>That pass is no fixpoint, so it is not run on the solver: it visits a node at most three
 * times, and at the first contradiction it stops and keeps what it has.
 */
final class TypeInference {
  private static final int MOST_VISITS = 3;

  private final WorkGraph graph;
  private final FullTypeDef[] types;
  private final Deque<Vertex> queue = new ArrayDeque<>();
  private final BitSet queued = new BitSet();
  private final BitSet closed = new BitSet();
  private final int[] visits;

  /** For each vertex, the neighbours that it infers from and that may still change. */
  private final int[] openSources;

  /** Starts each vertex from the type that the file or its op declares. */
  TypeInference(WorkGraph graph) {
    this.graph = graph;
    types = new FullTypeDef[graph.size()];
    visits = new int[graph.size()];
    openSources = new int[graph.size()];
    IdentityHashMap<NodeKind, FullTypeDef> declared = new IdentityHashMap<>();
    for (int id = 0; id < types.length; id++) {
      Vertex vertex = graph.vertex(id);
      Node node = vertex.node;
      Optional<FullTypeDef> own =
          node != null && vertex.kind.is(node.type()) ? node.fullType() : Optional.empty();
      types[id] = own.orElse(declared.computeIfAbsent(vertex.kind, FullTypes::declared));
    }
  }

  boolean hasHostOnlyOutput(int vertex) {
    return FullTypes.isHostOnly(types[vertex]);
  }

  void propagate() {
    for (int id = 0; id < types.length; id++) {
      Vertex vertex = graph.vertex(id);
      forEachDependant(vertex, dependant -> openSources[dependant.id]++);
      if (!vertex.isRemoved && vertex.kind.inputs().isEmpty()) {
        enqueue(vertex);
      }
    }
    for (int id = 0; id < types.length; id++) {
      while (!queue.isEmpty()) {
        if (!visit(queue.remove())) {
          return;
        }
      }
      if (visits[id] == 0 && !graph.vertex(id).isRemoved && !visit(graph.vertex(id))) {
        return;
      }
    }
    while (!queue.isEmpty() && visit(queue.element())) {
      queue.remove();
    }
  }

  /** Returns false on a contradiction. */
  private boolean visit(Vertex vertex) {
    boolean isBackward = vertex.kind.is(TypeRules.BACKWARD_OP);
    TypeFunction rule = isBackward ? TypeRules.BACKWARD : TypeRules.forward(vertex.kind.type());
    boolean changed = false;
    Vertex subject = vertex;
    if (rule != null) {
      List<@Nullable Tensor> inputs = graph.inputsByPort(vertex);
      Tensor iterator = isBackward ? inputs.get(TypeRules.BACKWARD_INPUT) : null;
      subject = iterator == null ? vertex : iterator.vertex();
      Optional<FullTypeDef> inferred = rule.apply(inputs.stream().map(this::typeOf).toList());
      if (inferred.isEmpty()) {
        return false;
      }
      changed = !FullTypes.isSubtype(types[subject.id], inferred.get());
      if (changed && !FullTypes.isSubtype(inferred.get(), types[subject.id])) {
        return false;
      }
      types[subject.id] = changed ? inferred.get() : types[subject.id];
    }
    queued.clear(vertex.id);
    if (++visits[vertex.id] >= MOST_VISITS || openSources[vertex.id] == 0) {
      closed.set(vertex.id);
      forEachDependant(vertex, dependant -> openSources[dependant.id]--);
    }
    for (Vertex consumer : consumers(vertex)) {
      if (changed || openSources[consumer.id] == 0) {
        enqueue(consumer);
      }
    }
    if (changed && isBackward) {
      enqueue(subject);
    }
    return true;
  }

  private FullTypeDef typeOf(@Nullable Tensor tensor) {
    return tensor == null
        ? FullTypes.UNSET
        : FullTypes.argument(types[tensor.vertex().id], tensor.port());
  }

  private void enqueue(Vertex vertex) {
    if (!closed.get(vertex.id) && !queued.get(vertex.id)) {
      queued.set(vertex.id);
      queue.add(vertex);
    }
  }

  /** Passes on each vertex that infers from this one, once for each edge. */
  private void forEachDependant(Vertex vertex, Consumer<Vertex> action) {
    for (Vertex consumer : consumers(vertex)) {
      if (TypeRules.forward(consumer.kind.type()) != null) {
        action.accept(consumer);
      }
    }
    if (vertex.kind.is(TypeRules.BACKWARD_OP)) {
      graph.inputsByPort(vertex).stream()
          .filter(Objects::nonNull)
          .map(Tensor::vertex)
          .forEach(action);
    }
  }

  private List<Vertex> consumers(Vertex vertex) {
    return graph.dataOutputs(vertex).stream()
        .map(edge -> graph.vertex(graph.target(edge)))
        .toList();
  }
}
