package dev.settle.jit.contraction;

import dev.settle.jit.graph.JitGraph;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of contraction. A <i>group</i> is a set of candidates that merged, and it is a
 * <i>cluster</i> if it is worth compiling. Both go by the number of one of the group's nodes.
 */
public final class Clusters {
  /** No group, or no cluster. */
  public static final int NONE = -1;

  private final JitGraph graph;
  private final int[] groupOf;
  private final @Nullable Rejection[] rejections;
  private final @Nullable Refusals refusals;
  private final @Nullable AbortReason stop;

  private Clusters(JitGraph graph, @Nullable Refusals refusals, @Nullable AbortReason stop) {
    this.graph = graph;
    this.refusals = refusals;
    this.stop = stop;
    groupOf = new int[graph.size()];
    Arrays.fill(groupOf, NONE);
    rejections = new Rejection[graph.size()];
  }

  /** Returns the outcome for a body without candidates. */
  public static Clusters none(JitGraph graph) {
    return new Clusters(graph, null, null);
  }

  static Clusters stopped(JitGraph graph, AbortReason stop) {
    return new Clusters(graph, null, stop);
  }

  static Clusters of(JitGraph graph, Candidacy candidacy, Groups groups) {
    Clusters clusters = new Clusters(graph, new Refusals(graph, groups), null);
    clusters.keepWorthwhile(candidacy, groups);
    clusters.declusterFills();
    return clusters;
  }

  private void keepWorthwhile(Candidacy candidacy, Groups groups) {
    for (int node = 0; node < groupOf.length; node++) {
      Group group = groups.at(LoopCollapse.vertexOf(node));
      if (group != null) {
        rejections[node] = judge(group, candidacy, groups.deviceUses);
      }
    }
    for (int node = 0; node < groupOf.length; node++) {
      Group group = groups.of(node);
      if (group != null) {
        groupOf[node] = group.leader;
        rejections[node] = rejections[group.leader];
      }
    }
  }

  private static @Nullable Rejection judge(Group group, Candidacy candidacy, DeviceUses uses) {
    if (group.isForced) {
      return null;
    }
    if (!candidacy.isEnabled(uses.pickedType(group.deviceUse))) {
      return new Rejection.NotEnabled(uses.picked(group.deviceUse));
    }
    if (!group.hasIfOrWhile && group.effectiveSize < candidacy.minSize()) {
      return new Rejection.TooSmall(group.effectiveSize, candidacy.minSize());
    }
    return null;
  }

  /** A Fill whose tensor only leaves the cluster would be made early, and hold memory till used. */
  private void declusterFills() {
    for (int node = 0; node < groupOf.length; node++) {
      if (clusterOf(node) != NONE && graph.kind(node).is("Fill") && !feedsOwnGroup(node)) {
        rejections[node] = new Rejection.DeclusteredFill();
      }
    }
  }

  private boolean feedsOwnGroup(int node) {
    WorkGraph edges = graph.edges();
    for (int edge = edges.firstOut(node); edge != WorkGraph.END; edge = edges.nextOut(edge)) {
      int consumer = edges.target(edge);
      if (consumer != WorkGraph.SINK && groupOf[consumer] == groupOf[node]) {
        return true;
      }
    }
    return false;
  }

  /** Returns why nothing is clustered, if the pass stopped. No node is in a group then. */
  public Optional<AbortReason> stop() {
    return Optional.ofNullable(stop);
  }

  /** Returns the group of a node, or {@link #NONE} if it is no candidate. */
  public int groupOf(int node) {
    return groupOf[node];
  }

  /** Returns the cluster of a node, which is its group unless it is rejected, or {@link #NONE}. */
  public int clusterOf(int node) {
    return rejections[node] == null ? groupOf[node] : NONE;
  }

  /** Returns the device that XLA picks for the group of a candidate. */
  public DeviceName deviceOf(int node) {
    return Objects.requireNonNull(refusals).deviceOf(node);
  }

  /** Returns why a node that has a group is in no cluster. */
  public Optional<Rejection> rejection(int node) {
    return Optional.ofNullable(rejections[node]);
  }

  /**
   * Returns why the groups of two nodes stay apart. It is empty unless the first node's group feeds
   * that of the second. This is quick enough to ask of every edge.
   */
  public Optional<Refusal.Kind> refusalKind(int from, int to) {
    return refusals == null ? Optional.empty() : refusals.kind(from, to);
  }

  /** Returns what {@link #refusalKind} does, with the evidence, which can take a search. */
  public Optional<Refusal> refusal(int from, int to) {
    return refusals == null ? Optional.empty() : refusals.explain(from, to);
  }
}
