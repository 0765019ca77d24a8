package dev.settle.jit;

import static dev.settle.jit.contraction.Clusters.NONE;
import static dev.settle.placer.workgraph.WorkGraph.END;

import dev.settle.io.Plurals;
import dev.settle.jit.contraction.AbortReason;
import dev.settle.jit.contraction.Clusters;
import dev.settle.jit.contraction.Rejection;
import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why a vertex is in no cluster, and finds the edges that part it from its neighbours. */
final class Explainer {
  private static final Exclusion UNUSED_FILL =
      new Exclusion(
          Cause.UNUSED_FILL,
          "",
          "is a Fill that nothing in its cluster uses, so the pass takes it out again");

  private final ClusteringPass pass;
  private final JitGraph graph;
  private final WorkGraph edges;
  private final Clusters clusters;
  private final RefusalWording wording;

  Explainer(ClusteringPass pass, String path) {
    this.pass = pass;
    graph = pass.graph();
    edges = graph.edges();
    clusters = pass.clusters();
    wording = new RefusalWording(pass, path);
  }

  Optional<Reason> whyUnclustered(Node node) {
    return reasonOf(graph.vertex(node));
  }

  /** Returns what keeps a vertex out of every cluster, or null if it is in one. */
  @Nullable Exclusion exclusion(int vertex) {
    if (!pass.candidates().contains(vertex)) {
      return pass.candidates().exclusion(vertex);
    }
    if (clusters.stop().isPresent()) {
      String text = "is in a graph where the pass gives up: " + describe(clusters.stop().get());
      return new Exclusion(Cause.PASS_STOPPED, "", text);
    }
    return clusters.rejection(vertex).map(Explainer::describe).orElse(null);
  }

  private Optional<Reason> reasonOf(int vertex) {
    Exclusion exclusion = exclusion(vertex);
    if (exclusion != null && exclusion.cause() == Cause.MUST_BE_CONSTANT) {
      return Optional.of(wording.ofConstant(vertex));
    }
    return Optional.ofNullable(exclusion).map(found -> found.about(wording.name(vertex)));
  }

  /** Returns a reason for each neighbour that is not with the node. */
  Stream<Reason> whyApart(Node node) {
    int vertex = graph.vertex(node);
    if (clusters.groupOf(vertex) == NONE) {
      return Stream.empty();
    }
    Map<Integer, Integer> edgeByNeighbour = new LinkedHashMap<>();
    addNeighbours(vertex, edgeByNeighbour);
    if (clusters.rejection(vertex).filter(Rejection.TooSmall.class::isInstance).isPresent()) {
      // What keeps a group small lies at its border, which may be far from this member.
      for (int member = 0; member < graph.size(); member++) {
        if (clusters.groupOf(member) == clusters.groupOf(vertex)) {
          addNeighbours(member, edgeByNeighbour);
        }
      }
    }
    return edgeByNeighbour.entrySet().stream()
        .map(entry -> ofNeighbour(entry.getKey(), entry.getValue()));
  }

  private void addNeighbours(int vertex, Map<Integer, Integer> edgeByNeighbour) {
    for (int edge = edges.firstIn(vertex); edge != END; edge = edges.nextIn(edge)) {
      if (isApart(vertex, edges.source(edge))) {
        edgeByNeighbour.putIfAbsent(edges.source(edge), edge);
      }
    }
    for (int edge = edges.firstOut(vertex); edge != END; edge = edges.nextOut(edge)) {
      if (edges.target(edge) != WorkGraph.SINK && isApart(vertex, edges.target(edge))) {
        edgeByNeighbour.putIfAbsent(edges.target(edge), edge);
      }
    }
  }

  /** Within a group, only a Fill that was taken out is apart from the rest. */
  private boolean isApart(int vertex, int neighbour) {
    return clusters.groupOf(vertex) != clusters.groupOf(neighbour)
        || (clusters.clusterOf(vertex) != NONE && clusters.clusterOf(neighbour) == NONE);
  }

  private Reason ofNeighbour(int neighbour, int edge) {
    int from = edges.source(edge);
    int to = edges.target(edge);
    return clusters
        .refusal(from, to)
        .map(refusal -> wording.of(refusal, from, to, neighbour))
        .or(() -> reasonOf(neighbour))
        .orElseThrow();
  }

  private static Exclusion describe(Rejection rejection) {
    if (rejection instanceof Rejection.TooSmall small) {
      String text =
          "is in a group of %s besides Identity and Const, and a cluster needs %s"
              .formatted(Plurals.count(small.size(), "op"), small.minimum());
      return new Exclusion(Cause.TOO_SMALL, "", text);
    }
    if (rejection instanceof Rejection.NotEnabled off) {
      String text = "is in a group on " + off.device() + ", for which auto-clustering is off";
      return new Exclusion(Cause.NOT_ENABLED, "", text);
    }
    return UNUSED_FILL;
  }

  /** Returns the error with which TensorFlow's pass fails, if it does. */
  Optional<Diagnostic> error() {
    return clusters.stop().filter(AbortReason::isError).map(this::diagnose);
  }

  private Diagnostic diagnose(AbortReason stop) {
    List<String> nodes = List.of();
    String advice = "Turn auto-clustering off for this model, or change --max.";
    if (stop instanceof AbortReason.MixedFrames mixed) {
      nodes = List.of(wording.name(mixed.node()), wording.name(mixed.input()));
      advice = "Pass each tensor into a loop through an Enter, and out of it through an Exit.";
    }
    return new Diagnostic(
        Diagnostic.Severity.ERROR,
        Code.INVALID_NODE,
        "Auto-clustering fails: " + describe(stop) + ".",
        nodes,
        List.of(),
        Diagnostic.Fix.advice(advice));
  }

  private String describe(AbortReason stop) {
    if (stop instanceof AbortReason.MixedFrames mixed) {
      return "%s has inputs from %s, but its input %s is in %s"
          .formatted(
              wording.quote(mixed.node()),
              frame(mixed.frame()),
              wording.quote(mixed.input()),
              frame(mixed.inputFrame()));
    }
    if (stop instanceof AbortReason.LoopCycle cycle) {
      return "with each loop taken as one node, the edge from %s to %s closes a cycle"
          .formatted(wording.quote(cycle.from()), wording.quote(cycle.to()));
    }
    return "its last sweep, which is only a check, still finds groups to merge";
  }

  private static String frame(String name) {
    return name.isEmpty() ? "the outermost frame" : "the loop frame '" + name + "'";
  }
}
