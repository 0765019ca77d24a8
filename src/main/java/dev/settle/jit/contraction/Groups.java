package dev.settle.jit.contraction;

import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.kernels.NodeKind;
import java.util.BitSet;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/** The groups of a body, and the rules by which two of them merge. */
final class Groups {
  private static final Set<String> FREE_OPS = Set.of("Identity", "RefIdentity", "Const");
  private static final Set<String> IF_OR_WHILE =
      Set.of("If", "StatelessIf", "While", "StatelessWhile");

  /** What holds for all nodes of a kind. A free op does not count towards the least size. */
  private record Traits(boolean touchesResource, boolean isFree, boolean isIfOrWhile) {
    static Traits of(NodeKind kind) {
      return new Traits(
          kind.inputs().contains(DataType.DT_RESOURCE)
              || kind.outputs().contains(DataType.DT_RESOURCE),
          FREE_OPS.contains(kind.type()),
          IF_OR_WHILE.contains(kind.type()));
    }
  }

  final LoopCollapse layout;
  final DeviceUses deviceUses;
  final int maxSize;

  private final CycleGraph cycles;
  private final IntObjectHashMap<Traits> traitsByKind = new IntObjectHashMap<>();

  /** The group that each vertex of the cycle graph stands for. */
  private final @Nullable Group[] groups;

  /** For each node, the leader of the group that took its own in, or the node itself. */
  private final int[] absorbers;

  /** Starts with each candidate in a group of its own. */
  Groups(JitGraph graph, LoopCollapse layout, Candidacy candidacy) {
    this.layout = layout;
    cycles = layout.cycles();
    deviceUses = new DeviceUses(graph.cluster());
    maxSize = candidacy.maxSize();
    groups = new Group[layout.vertexCount()];
    absorbers = new int[graph.size()];
    for (int node = 0; node < graph.size(); node++) {
      absorbers[node] = node;
      if (candidacy.isCandidate(node)) {
        groups[LoopCollapse.vertexOf(node)] = lone(graph, node, candidacy);
      }
    }
    for (Group group : groups) {
      if (group != null) {
        announce(group, group.deviceUse);
      }
    }
  }

  private Group lone(JitGraph graph, int node, Candidacy candidacy) {
    NodeKind kind = graph.kind(node);
    Traits traits = traitsByKind.getIfAbsentPutWith(kind.id(), Traits::of, kind);
    Group group = new Group(node, candidacy.predicate(node));
    group.deviceUse = deviceUses.ofNode(graph.device(node), traits.touchesResource);
    group.resourceUser = traits.touchesResource ? node : Clusters.NONE;
    group.accesses = candidacy.accesses(node);
    group.scope = candidacy.scope(node);
    group.effectiveSize = traits.isFree ? 0 : 1;
    group.isForced = candidacy.isForced(node);
    group.hasIfOrWhile = traits.isIfOrWhile;
    return group;
  }

  /** Tells a group's successors how it uses devices. */
  private void announce(Group group, int deviceUse) {
    for (int vertex : cycles.successors(group.vertex())) {
      Group successor = groups[vertex];
      if (successor != null) {
        successor.awaitedUses.set(deviceUse);
      }
    }
  }

  /** Returns the group that a vertex of the cycle graph stands for. */
  @Nullable Group at(int vertex) {
    return groups[vertex];
  }

  /** Returns the group of a node, or null if it is no candidate. */
  @Nullable Group of(int node) {
    int leader = node;
    while (absorbers[leader] != leader) {
      absorbers[leader] = absorbers[absorbers[leader]];
      leader = absorbers[leader];
    }
    return groups[LoopCollapse.vertexOf(leader)];
  }

  /** Merges a group with a successor if it may, and returns whichever now holds the first. */
  Group tryMerge(Group first, Group second) {
    if (objection(first, second) != null) {
      return first;
    }
    int mergedUse = deviceUses.merge(first.deviceUse, second.deviceUse);
    if (cycles.wouldCloseCycle(first.vertex(), second.vertex())) {
      cycles.moveLast(first.vertex(), second.vertex());
      return first;
    }
    // A use can grow only a few times, so each edge is told only a few times.
    if (first.deviceUse != mergedUse) {
      announce(first, mergedUse);
    }
    if (second.deviceUse != mergedUse) {
      announce(second, mergedUse);
    }
    boolean firstSurvives = cycles.contract(first.vertex(), second.vertex()) == first.vertex();
    Group survivor = firstSurvives ? first : second;
    Group absorbed = firstSurvives ? second : first;
    survivor.absorb(absorbed, mergedUse);
    absorbers[absorbed.leader] = survivor.leader;
    groups[absorbed.vertex()] = null;
    return survivor;
  }

  /** Returns the first test that a merge with a successor fails, leaving out that for cycles. */
  Refusal.@Nullable Kind objection(Group first, Group second) {
    if (first.predicate != second.predicate) {
      return Refusal.Kind.CONDITIONS;
    }
    if (!deviceUses.areCompatible(first.deviceUse, second.deviceUse)) {
      return Refusal.Kind.DEVICES;
    }
    if (first.scope != null && second.scope != null && !first.scope.equals(second.scope)) {
      return Refusal.Kind.SCOPES;
    }
    if (first.size + second.size > maxSize) {
      return Refusal.Kind.TOO_LARGE;
    }
    BitSet awaited = second.awaitedUses;
    for (int use = awaited.nextSetBit(0); use >= 0; use = awaited.nextSetBit(use + 1)) {
      if (!suitsBoth(use, first, second)) {
        return Refusal.Kind.WAITS_FOR_DEVICE;
      }
    }
    return first.accesses.isUnsafeBefore(second.accesses) ? Refusal.Kind.UNSAFE_PAIR : null;
  }

  boolean suitsBoth(int deviceUse, Group first, Group second) {
    return deviceUses.areCompatible(deviceUse, second.deviceUse)
        && deviceUses.areCompatible(deviceUse, first.deviceUse);
  }
}
