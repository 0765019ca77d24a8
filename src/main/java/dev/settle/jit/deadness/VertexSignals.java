package dev.settle.jit.deadness;

import dev.settle.graph.algo.IntGraph;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Reads a {@link WorkGraph} as a {@link SignalGraph}. Vertices keep their numbers. */
final class VertexSignals {
  private final WorkGraph graph;
  private final List<Role> roles;

  /** For each vertex, the node of its first arm, or 0 if it has none. */
  private final int[] firstArms;

  /** For each arm, its switch. */
  private final IntArrayList switches = new IntArrayList();

  private VertexSignals(WorkGraph graph) {
    this.graph = graph;
    roles = new ArrayList<>(Collections.nCopies(graph.size(), Role.Simple.ORDINARY));
    firstArms = new int[graph.size()];
  }

  /** Returns whether a kind of node does more than AND its inputs. */
  static boolean isControlFlow(NodeKind kind) {
    return Role.isSwitch(kind.type())
        || Role.isEnter(kind.type())
        || Role.of(kind.type()) != Role.Simple.ORDINARY;
  }

  static SignalGraph read(WorkGraph graph) {
    VertexSignals signals = new VertexSignals(graph);
    graph.select(VertexSignals::isControlFlow).forEach(signals::assignRole);
    IntGraph inputs = IntGraph.of(signals.roles.size(), graph.edgeCount(), signals::addInputs);
    return new SignalGraph(signals.roles, inputs, node -> graph.vertex(signals.vertex(node)).name);
  }

  private void assignRole(Vertex vertex) {
    NodeKind kind = vertex.kind;
    if (Role.isSwitch(kind.type())) {
      addArms(vertex);
    } else if (Role.isEnter(kind.type())) {
      roles.set(vertex.id, new Role.Enter(kind.attribute("frame_name").getS().toStringUtf8()));
    } else {
      roles.set(vertex.id, Role.of(kind.type()));
    }
  }

  private int vertex(int node) {
    return node < graph.size() ? node : switches.get(node - graph.size());
  }

  private void addArms(Vertex vertex) {
    Tensor steering = graph.inputsByPort(vertex).get(1);
    if (steering == null) {
      return;
    }
    Role.Selector selector =
        new Role.Selector(
            steering,
            steering.vertex().name + (steering.port() == 0 ? "" : ":" + steering.port()),
            Role.isIndexedSwitch(vertex.kind.type()),
            constant(steering.vertex()));
    firstArms[vertex.id] = roles.size();
    int arms = vertex.kind.outputs().size();
    for (int port = 0; port < arms; port++) {
      roles.add(new Role.Arm(selector, port, arms));
      switches.add(vertex.id);
    }
  }

  private static OptionalLong constant(Vertex source) {
    if (source.node == null || !source.kind.is("Const")) {
      return OptionalLong.empty();
    }
    return OpSignals.constant(source.node.op());
  }

  private void addInputs(int node, IntArrayList to) {
    boolean isMerge = roles.get(node) == Role.Simple.MERGE;
    for (int edge = graph.firstIn(vertex(node)); edge != WorkGraph.END; edge = graph.nextIn(edge)) {
      int source = graph.source(edge);
      if (!graph.isControl(edge)) {
        to.add(firstArms[source] == 0 ? source : firstArms[source] + graph.sourcePort(edge));
      } else if (!isMerge) {
        to.add(source);
      }
    }
  }
}
