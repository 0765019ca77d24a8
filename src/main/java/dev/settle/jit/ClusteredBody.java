package dev.settle.jit;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clusters of the main graph, or of a function for one call. */
public final class ClusteredBody {
  private static final Exclusion COMPILED_WHOLE =
      new Exclusion(
          Cause.PASS_STOPPED,
          "jit_compile",
          "is in a function that XLA compiles whole, so the pass does not see it");

  private static final Exclusion ON_ONE_DEVICE =
      new Exclusion(
          Cause.PASS_STOPPED,
          "function on one device",
          "is in a function that runs as it is on its caller's device, so the pass does not see it");

  private static final Exclusion FAULTY =
      new Exclusion(
          Cause.PASS_STOPPED,
          "placement error",
          "is in a graph that TensorFlow refuses before the pass; settle check says why");

  /** What becomes of the body. */
  private sealed interface Fate {}

  /** The pass runs on it. */
  private record Passed(GraphClusters clusters) implements Fate {}

  /** Its caller is in a cluster, which takes all of it along. */
  private record Enclosed(XlaCluster cluster) implements Fate {}

  /** The pass never sees it. */
  private record Skipped(Exclusion exclusion) implements Fate {}

  private final AutoClustering clustering;
  private final PlacedBody placed;
  private final Fate fate;

  private ClusteredBody(AutoClustering clustering, PlacedBody placed, Fate fate) {
    this.clustering = clustering;
    this.placed = placed;
    this.fate = fate;
  }

  static ClusteredBody outsideClusters(AutoClustering clustering, PlacedBody placed) {
    return new ClusteredBody(clustering, placed, fateOf(clustering, placed));
  }

  /** Returns the clustering of one of the functions that a node runs. */
  ClusteredBody call(Node caller, PlacedBody callee) {
    Optional<XlaCluster> around = cluster(caller);
    Fate inner = around.isPresent() ? new Enclosed(around.get()) : fateOf(clustering, callee);
    return new ClusteredBody(clustering, callee, inner);
  }

  private static Fate fateOf(AutoClustering clustering, PlacedBody placed) {
    if (isRefused(clustering.placement(), placed)) {
      return new Skipped(FAULTY);
    }
    if (placed.followsCaller()) {
      return new Skipped(placed.isCompiled() ? COMPILED_WHOLE : ON_ONE_DEVICE);
    }
    return new Passed(new GraphClusters(clustering.passOn(placed), placed.path()));
  }

  /** A fault in a function is only a warning, since TensorFlow meets it when the call runs. */
  private static boolean isRefused(Placement placement, PlacedBody placed) {
    if (placement.hasErrors() || placed.body().isMain()) {
      return placement.hasErrors();
    }
    return placement.model().problems().stream().anyMatch(one -> one.body().equals(placed.body()))
        || placed.body().nodes().stream().anyMatch(node -> placed.deviceIndex(node).isEmpty());
  }

  /** Returns the body with its devices, and the path that stands before the names of its nodes. */
  public PlacedBody placed() {
    return placed;
  }

  /**
   * Returns whether the pass runs on this body. It does not if the body is compiled with its call,
   * runs on its caller's device, or cannot be placed.
   */
  public boolean isGraph() {
    return fate instanceof Passed;
  }

  /** Returns the error with which the pass fails on this graph, if it does. */
  public Optional<Diagnostic> error() {
    return fate instanceof Passed passed ? passed.clusters.explainer().error() : Optional.empty();
  }

  /** Returns the clusters that the pass makes in this body, the largest first. */
  public List<XlaCluster> clusters() {
    return fate instanceof Passed passed ? passed.clusters.all() : List.of();
  }

  /**
   * Returns the cluster that a node is compiled in. If a call that leads to this body is in a
   * cluster, that is the cluster of all its nodes.
   *
   * @throws IllegalArgumentException if the node is of another body
   */
  public Optional<XlaCluster> cluster(Node node) {
    requireOwn(node);
    if (fate instanceof Passed passed) {
      return Optional.ofNullable(passed.clusters.of(node));
    }
    return fate instanceof Enclosed enclosed ? Optional.of(enclosed.cluster) : Optional.empty();
  }

  /** Returns why a node is in no cluster, or nothing if it is in one. */
  public Optional<Reason> whyUnclustered(Node node) {
    requireOwn(node);
    if (fate instanceof Skipped skipped) {
      return Optional.of(skipped.exclusion.about(name(node)));
    }
    return fate instanceof Passed passed
        ? passed.clusters.explainer().whyUnclustered(node)
        : Optional.empty();
  }

  /**
   * Returns why a node is in no cluster, if so, and then what parts it from each neighbour. For a
   * node whose cluster is too small, those are the neighbours of that whole cluster. A node that
   * can be in no cluster at all has just the one reason. Each reason may cost a search of the
   * graph, which is made only when the stream gets to it.
   */
  public Stream<Reason> why(Node node) {
    Stream<Reason> own = whyUnclustered(node).stream();
    return fate instanceof Passed passed
        ? Stream.concat(own, passed.clusters.explainer().whyApart(node))
        : own;
  }

  /** Returns the clusterings of the functions that its nodes run, in file order. */
  public List<ClusteredBody> calls() {
    List<ClusteredBody> bodies = new ArrayList<>();
    for (Node caller : placed.callers()) {
      placed.calls(caller).forEach(callee -> bodies.add(call(caller, callee)));
    }
    return bodies;
  }

  boolean isEnclosed() {
    return fate instanceof Enclosed;
  }

  String name(Node node) {
    return placed.path().isEmpty() ? node.name() : placed.path() + node.name();
  }

  @Nullable GraphClusters graphClusters() {
    return fate instanceof Passed passed ? passed.clusters : null;
  }

  private void requireOwn(Node node) {
    if (!node.body().equals(placed.body())) {
      throw new IllegalArgumentException("'" + node + "' is not a node of " + placed.body());
    }
  }

  @Override
  public String toString() {
    return placed.toString();
  }
}
