package dev.settle.jit;

import dev.settle.jit.contraction.Candidacy;
import dev.settle.jit.contraction.Clusters;
import dev.settle.jit.contraction.Contraction;
import dev.settle.jit.deadness.Deadness;
import dev.settle.jit.graph.JitGraph;
import dev.settle.jit.ordering.ClusterAccesses;
import dev.settle.placer.kernels.XlaOpTraits;
import dev.settle.placer.kernels.XlaOpTraits.Access;
import dev.settle.tensorflow.Node;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** TensorFlow's {@code MarkForCompilationPass} on one body: candidates, analyses, contraction. */
final class ClusteringPass {
  private final JitGraph graph;
  private final JitOptions options;
  private final ModelAnalyses analyses;
  private final Candidates candidates;
  private final Clusters clusters;
  private @Nullable Deadness deadness;

  private ClusteringPass(JitGraph graph, JitOptions options, ModelAnalyses analyses) {
    this.graph = graph;
    this.options = options;
    this.analyses = analyses;
    candidates =
        Candidates.of(
            graph, options, vertex -> analyses.mustBeConstant().holds(node(graph, vertex).op()));
    clusters = candidates.isEmpty() ? Clusters.none(graph) : Contraction.run(graph, new Findings());
  }

  /** Runs the pass on one body. The bodies of a model share their {@code analyses}. */
  static ClusteringPass run(JitGraph graph, JitOptions options, ModelAnalyses analyses) {
    return new ClusteringPass(graph, options, analyses);
  }

  JitGraph graph() {
    return graph;
  }

  ModelAnalyses analyses() {
    return analyses;
  }

  Candidates candidates() {
    return candidates;
  }

  Clusters clusters() {
    return clusters;
  }

  Deadness deadness() {
    if (deadness == null) {
      deadness = Deadness.of(graph.edges());
    }
    return deadness;
  }

  private static Node node(JitGraph graph, int candidate) {
    return Objects.requireNonNull(graph.node(candidate));
  }

  /** What the steps before contraction have found. */
  private final class Findings implements Candidacy {
    private final BitSet mayAccessResources =
        graph.select(
            kind -> kind.runsFunctions() || XlaOpTraits.of(kind.type()).access() != Access.NONE);

    @Override
    public boolean isCandidate(int node) {
      return candidates.contains(node);
    }

    @Override
    public boolean isForced(int node) {
      return candidates.isForced(node);
    }

    @Override
    public @Nullable String scope(int node) {
      return candidates.scope(node);
    }

    @Override
    public int predicate(int node) {
      return deadness().of(node).id();
    }

    /** The order of resource operations is not solved at all if no candidate is one. */
    @Override
    public ClusterAccesses accesses(int node) {
      if (!mayAccessResources.get(node)) {
        return ClusterAccesses.NONE;
      }
      return analyses.resourceOrder().accessesOf(node(graph, node).op());
    }

    @Override
    public boolean isEnabled(String deviceType) {
      return options.level().enables(deviceType);
    }

    @Override
    public int minSize() {
      return options.minSize();
    }

    @Override
    public int maxSize() {
      return options.maxSize();
    }
  }
}
