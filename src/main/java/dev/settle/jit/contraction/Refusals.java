package dev.settle.jit.contraction;

import dev.settle.jit.graph.JitGraph;
import dev.settle.jit.ordering.UnsafePair;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;

/**
 * Explains the edges that are left between groups. The last sweep refused each of them and merged
 * nothing, so the finished groups give its reasons again, and contraction need record none.
 */
final class Refusals {
  private final JitGraph graph;
  private final Groups groups;
  private final DeviceUses deviceUses;
  private final CycleGraph cycles;

  /** For each edge of the cycle graph, the first of the body's behind it. Filled on first use. */
  private final LongIntHashMap bodyEdges = new LongIntHashMap();

  Refusals(JitGraph graph, Groups groups) {
    this.graph = graph;
    this.groups = groups;
    deviceUses = groups.deviceUses;
    cycles = groups.layout.cycles();
  }

  synchronized DeviceName deviceOf(int node) {
    return deviceUses.pickedName(Objects.requireNonNull(groups.of(node)).deviceUse);
  }

  synchronized Optional<Refusal.Kind> kind(int from, int to) {
    Group first = groups.of(from);
    Group second = groups.of(to);
    if (first == null || second == null || !cycles.hasEdge(first.vertex(), second.vertex())) {
      return Optional.empty();
    }
    Refusal.Kind objection = groups.objection(first, second);
    return Optional.of(objection == null ? Refusal.Kind.CYCLE : objection);
  }

  synchronized Optional<Refusal> explain(int from, int to) {
    return kind(from, to).map(kind -> explain(kind, from, to));
  }

  private Refusal explain(Refusal.Kind kind, int from, int to) {
    Group first = Objects.requireNonNull(groups.of(from));
    Group second = Objects.requireNonNull(groups.of(to));
    return switch (kind) {
      case CONDITIONS -> new Refusal.Conditions(from, to);
      case DEVICES -> devices(first, second);
      case SCOPES ->
          new Refusal.Scopes(
              Objects.requireNonNull(first.scope), Objects.requireNonNull(second.scope));
      case TOO_LARGE -> new Refusal.TooLarge(first.size, second.size, groups.maxSize);
      case WAITS_FOR_DEVICE -> wait(first, second);
      case UNSAFE_PAIR -> unsafePair(first, second);
      case CYCLE -> cycle(first, second);
    };
  }

  private Refusal devices(Group first, Group second) {
    Optional<String> picked = deviceUses.pickForBoth(first.deviceUse, second.deviceUse);
    if (picked.isEmpty()) {
      return new Refusal.Devices(
          deviceUses.names(first.deviceUse), deviceUses.names(second.deviceUse));
    }
    // Each group's resources are on its own picked device, so the group that would move has one.
    Group moved = deviceUses.picked(first.deviceUse).equals(picked.get()) ? second : first;
    return new Refusal.ResourceDevice(moved.resourceUser, picked.get());
  }

  private Refusal wait(Group first, Group second) {
    for (int vertex : cycles.predecessors(second.vertex())) {
      Group awaited = groups.at(vertex);
      if (awaited != null && !groups.suitsBoth(awaited.deviceUse, first, second)) {
        Refusal.Edge edge = bodyEdge(vertex, second.vertex());
        return new Refusal.WaitsForDevice(
            edge.from(), edge.to(), deviceUses.names(awaited.deviceUse));
      }
    }
    throw new IllegalStateException("no predecessor is on another device");
  }

  private Refusal unsafePair(Group first, Group second) {
    UnsafePair pair = first.accesses.unsafePairWith(second.accesses).orElseThrow();
    return new Refusal.UnsafePair(
        graph.vertex(Node.of(pair.write())), graph.vertex(Node.of(pair.read())));
  }

  private Refusal cycle(Group first, Group second) {
    int[] vertices = cycles.detour(first.vertex(), second.vertex());
    List<Refusal.Edge> path = new ArrayList<>();
    for (int i = 1; i < vertices.length; i++) {
      path.add(bodyEdge(vertices[i - 1], vertices[i]));
    }
    return new Refusal.Cycle(List.copyOf(path));
  }

  private Refusal.Edge bodyEdge(int fromVertex, int toVertex) {
    WorkGraph edges = graph.edges();
    if (bodyEdges.isEmpty()) {
      indexBodyEdges(edges);
    }
    int edge = bodyEdges.getOrThrow(EdgeSet.key(fromVertex, toVertex));
    return new Refusal.Edge(edges.source(edge), edges.target(edge));
  }

  private void indexBodyEdges(WorkGraph edges) {
    for (int edge = 0; edge < edges.edgeCount(); edge++) {
      int from = edges.source(edge);
      int to = edges.target(edge);
      if (to != WorkGraph.SINK) {
        int fromVertex = vertexOf(from, groups.layout.exit(from));
        int toVertex = vertexOf(to, groups.layout.entrance(to));
        bodyEdges.getIfAbsentPut(EdgeSet.key(fromVertex, toVertex), edge);
      }
    }
  }

  private int vertexOf(int node, int vertexIfNoCandidate) {
    Group group = groups.of(node);
    return group == null ? vertexIfNoCandidate : group.vertex();
  }
}
