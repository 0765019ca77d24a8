package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Groups.Outcome;
import dev.settle.placer.Vertex.Label;
import dev.settle.tensorflow.DataTypes;
import dev.settle.tensorflow.OpRegistry.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/**
 * Sorts the vertices of a work graph into groups that must share a device, in the order in which
 * TensorFlow's {@code ColocationGraph} does. Where that would stop, this reports the error, leaves
 * the two groups apart and goes on.
 */
final class Colocation {
  final Groups groups;
  final ConflictReport conflicts;
  final boolean soft;

  private final Session session;
  private final WorkGraph graph;
  private final Findings findings;

  /** The vertices without any kernel. They join nothing, so that they spoil no group. */
  private final BitSet hopeless = new BitSet();

  Colocation(Session session, WorkGraph graph, Invocation invocation, Findings findings) {
    this.session = session;
    this.graph = graph;
    this.findings = findings;
    soft = invocation.soft();
    groups = new Groups(graph, vertex -> invocation.constraintOf(vertex, session.devices));
    conflicts = new ConflictReport(session.devices, groups, findings);
  }

  /** Reports each vertex that has no kernel or a malformed request. */
  void checkVertices() {
    for (int id = 0; id < graph.size(); id++) {
      Vertex vertex = graph.vertex(id);
      if (vertex.isRemoved) {
        continue;
      }
      if (vertex.pinned == Devices.NONE && session.devices.typesFor(vertex).isEmpty()) {
        hopeless.set(id);
        conflicts.noKernel(vertex);
      }
      if (vertex.request.isMalformed()) {
        conflicts.malformed(vertex);
      }
    }
  }

  /** Applies every rule that ties vertices. {@code inferTypes} is false inside a deep call. */
  void tie(DeepCalls deepCalls, boolean inferTypes) {
    bindEdges(deepCalls);
    deepCalls.apply(this, findings);
    joinLabels();
    HostOnlyData.find(graph, inferTypes).stream().mapToObj(graph::vertex).forEach(this::keepOnHost);
  }

  private void bindEdges(DeepCalls deepCalls) {
    for (int edge = 0; edge < graph.edgeCount(); edge++) {
      if (graph.isPresent(edge) && !graph.isControl(edge) && binds(edge)) {
        Vertex source = graph.vertex(graph.source(edge));
        Vertex target = graph.vertex(graph.target(edge));
        if (!deepCalls.contains(source) && !deepCalls.contains(target)) {
          bind(new Tie.Edge(source, target, graph.targetPort(edge)));
        }
      }
    }
  }

  private boolean binds(int edge) {
    OpKind consumer = graph.vertex(graph.target(edge)).kind;
    if (consumer.origin() == OpKind.Origin.CUSTOM) {
      return graph.tensor(edge).type() == DataType.DT_RESOURCE;
    }
    DataType type = consumer.input(graph.targetPort(edge));
    if (type == DataType.DT_VARIANT) {
      return consumer.has(Trait.DATASET)
          && graph.vertex(graph.source(edge)).kind.has(Trait.DATASET);
    }
    return (type == DataType.DT_RESOURCE || DataTypes.isReference(type))
        && !consumer.has(Trait.EXEMPT);
  }

  /** Joins the user of a resource to its source, whose request wins if the two disagree. */
  void bind(Tie tie) {
    if (isIdle(tie)) {
      return;
    }
    Constraint source = groups.constraint(tie.first());
    Constraint user = groups.constraint(tie.second());
    if (!source.canShareResources(user)) {
      conflicts.failedJoin(tie, tie.second(), Outcome.NAMES_CLASH, source, user);
      return;
    }
    if (!source.request().isCompatibleWith(user.request())) {
      groups.constrain(tie.second(), user.yieldingTo(source));
    }
    join(tie, tie.first(), tie.second());
  }

  /**
   * Joins the ends of a tie, taking {@code x} first. TensorFlow blames a failure on {@code blamed}.
   */
  void join(Tie tie, Vertex x, Vertex blamed) {
    if (isIdle(tie)) {
      return;
    }
    Constraint first = groups.constraint(tie.first());
    Constraint second = groups.constraint(tie.second());
    Outcome outcome = groups.join(x, tie.other(x.id), tie, soft);
    if (outcome == Outcome.JOINED) {
      return;
    }
    if (soft && tie instanceof Tie.Colocation skipped) {
      conflicts.skippedColocation(skipped, outcome, first, second);
    } else {
      conflicts.failedJoin(tie, blamed, outcome, first, second);
      // The error is told, so the names of a half-done join must not cause another.
      groups.constrain(tie.first(), first);
      groups.constrain(tie.second(), second);
    }
  }

  private boolean isIdle(Tie tie) {
    return hopeless.get(tie.first().id)
        || hopeless.get(tie.second().id)
        || groups.root(tie.first()) == groups.root(tie.second());
  }

  /** A label of {@code _class}, with the first vertex that has it or is named by it. */
  private static final class Holder {
    @Nullable Vertex first;
    boolean namesVertex;
  }

  private void joinLabels() {
    Map<String, Holder> holders = new HashMap<>();
    List<Vertex> labelled = new ArrayList<>();
    for (int id = 0; id < graph.size(); id++) {
      Vertex vertex = graph.vertex(id);
      if (!vertex.labels.isEmpty() && !vertex.isRemoved) {
        labelled.add(vertex);
        vertex.labels.forEach(
            label -> holders.computeIfAbsent(label.name(), unused -> new Holder()));
      }
    }
    for (int id = 0; id < graph.size() && !holders.isEmpty(); id++) {
      if (!graph.vertex(id).isRemoved) {
        joinLabelsOf(graph.vertex(id), holders);
      }
    }
    for (Vertex vertex : labelled) {
      for (Label label : vertex.labels) {
        if (!Objects.requireNonNull(holders.get(label.name())).namesVertex) {
          conflicts.dangling(label);
        }
      }
    }
  }

  private void joinLabelsOf(Vertex vertex, Map<String, Holder> holders) {
    for (int i = 0; i < vertex.labels.size(); i++) {
      Label label = vertex.labels.get(i);
      Holder holder = Objects.requireNonNull(holders.get(label.name()));
      if (holder.first == null) {
        holder.first = vertex;
      }
      join(new Tie.Colocation(vertex, holder.first, label), vertex, vertex);
    }
    Holder own = holders.get(vertex.name);
    if (own == null) {
      return;
    }
    own.namesVertex = true;
    Vertex earlier = own.first;
    if (earlier == null) {
      own.first = vertex;
      return;
    }
    for (Label label : earlier.labels) {
      if (label.name().equals(vertex.name)) {
        join(new Tie.Colocation(earlier, vertex, label), vertex, vertex);
        return;
      }
    }
  }

  private void keepOnHost(Vertex vertex) {
    Constraint constraint = groups.constraint(vertex);
    DeviceTypes cpu = session.devices.cpuAmong(constraint.types());
    if (!cpu.isEmpty() && cpu.count() < constraint.types().count()) {
      Witness reason = Witness.of(Witness.Role.HOST_ONLY, DeviceName.ANY, vertex);
      groups.constrain(vertex, constraint.limitedTo(cpu, reason));
    }
  }
}
