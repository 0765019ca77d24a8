package dev.settle.placer.colocation;

import dev.settle.graph.concurrent.SideTask;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.diagnostics.ConflictReport;
import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.groups.Conflict;
import dev.settle.placer.groups.Constraint;
import dev.settle.placer.groups.Groups;
import dev.settle.placer.groups.Groups.Outcome;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.groups.Tie;
import dev.settle.placer.groups.Witness;
import dev.settle.placer.kernels.DeviceTypes;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.lowering.Session;
import dev.settle.placer.types.HostOnlyData;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.tensorflow.proto.DataType;

/**
 * Sorts the vertices of a work graph into groups that must share a device, in the order in which
 * TensorFlow's {@code ColocationGraph} does. Where that would stop, this reports the error, leaves
 * the two groups apart and goes on.
 */
public final class Colocation {
  public final Groups groups;
  final ConflictReport conflicts;
  final boolean soft;

  private final Session session;
  private final WorkGraph graph;
  private final Findings findings;

  /** These vertices join no group, since each would leave its group with no device type. */
  private final BitSet withoutKernel = new BitSet();

  public Colocation(Session session, WorkGraph graph, Invocation invocation, Findings findings) {
    this.session = session;
    this.graph = graph;
    this.findings = findings;
    soft = invocation.soft();
    groups = new Groups(graph, vertex -> invocation.constraintOf(vertex, session.devices));
    conflicts = new ConflictReport(session.devices, groups, findings);
  }

  /** Reports each vertex that has no kernel or a malformed request. */
  public void checkVertices() {
    for (int id = 0; id < graph.size(); id++) {
      if (!graph.vertex(id).isRemoved) {
        check(graph.vertex(id));
      }
    }
  }

  private void check(Vertex vertex) {
    if (vertex.pinned == Devices.NONE
        && session.devices.typesFor(vertex.kind, vertex.request.name()).isEmpty()) {
      withoutKernel.set(vertex.id);
      conflicts.noKernel(vertex);
    }
    if (vertex.request.isMalformed()) {
      conflicts.malformed(vertex);
    }
  }

  /** Applies every rule that ties vertices. {@code inferTypes} is false inside a deep call. */
  public void tie(DeepCalls deepCalls, boolean inferTypes) {
    SideTask<LabelTies> labelTies = SideTask.start(graph.size(), () -> new LabelTies(graph));
    bindEdges(deepCalls);
    deepCalls.apply(this, findings);
    labelTies.join().applyTo(this);
    HostOnlyData.find(graph, inferTypes).forEach(this::keepOnHost);
  }

  private void bindEdges(DeepCalls deepCalls) {
    IntArrayList edges = new IntArrayList();
    for (Vertex user : graph.select(Colocation::mayBind)) {
      for (int edge = graph.firstIn(user.id); edge != WorkGraph.END; edge = graph.nextIn(edge)) {
        if (!graph.isControl(edge) && binds(edge)) {
          edges.add(edge);
        }
      }
    }
    for (int edge : edges.sortThis().toArray()) {
      Vertex source = graph.vertex(graph.source(edge));
      if (!deepCalls.contains(source)) {
        bind(
            new Tie.ResourceEdge(source, graph.vertex(graph.target(edge)), graph.targetPort(edge)));
      }
    }
  }

  private static boolean mayBind(NodeKind consumer) {
    for (DataType input : consumer.inputs()) {
      if (DataTypes.isHandle(input)) {
        return true;
      }
    }
    return consumer.origin() == NodeKind.Origin.CUSTOM || consumer.has(Category.DATASET);
  }

  private boolean binds(int edge) {
    NodeKind consumer = graph.vertex(graph.target(edge)).kind;
    if (consumer.origin() == NodeKind.Origin.CUSTOM) {
      return graph.tensor(edge).type() == DataType.DT_RESOURCE;
    }
    DataType type = consumer.input(graph.targetPort(edge));
    if (type == DataType.DT_VARIANT) {
      return consumer.has(Category.DATASET)
          && graph.vertex(graph.source(edge)).kind.has(Category.DATASET);
    }
    return DataTypes.isHandle(type) && !consumer.has(Category.EXEMPT);
  }

  /** Joins the user of a resource to its source, whose request wins if the two disagree. */
  void bind(Tie tie) {
    if (isRedundant(tie)) {
      return;
    }
    Constraint source = groups.constraintToJoin(tie.first());
    Constraint user = groups.constraintToJoin(tie.second());
    if (!source.canShareResources(user)) {
      conflicts.failedJoin(
          tie, tie.second(), Conflict.between(Outcome.NAMES_CONFLICT, source, user));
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
    if (isRedundant(tie)) {
      return;
    }
    Constraint first = groups.constraintToJoin(tie.first());
    Constraint second = groups.constraintToJoin(tie.second());
    Outcome outcome = groups.join(x, tie.other(x.id), tie, soft);
    if (outcome == Outcome.JOINED) {
      return;
    }
    Conflict conflict = Conflict.between(outcome, first, second);
    if (soft && tie instanceof Tie.SharedLabel skipped) {
      conflicts.skippedColocation(skipped, conflict);
    } else {
      conflicts.failedJoin(tie, blamed, conflict);
      // Undo the partial merge, which would cause a second error for the same fault.
      groups.constrain(tie.first(), first);
      groups.constrain(tie.second(), second);
    }
  }

  private boolean isRedundant(Tie tie) {
    return withoutKernel.get(tie.first().id)
        || withoutKernel.get(tie.second().id)
        || groups.root(tie.first()) == groups.root(tie.second());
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
