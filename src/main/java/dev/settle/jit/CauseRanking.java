package dev.settle.jit;

import static dev.settle.placer.workgraph.WorkGraph.END;

import dev.settle.jit.contraction.Clusters;
import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectLongHashMap;

/**
 * Ranks causes by how many ops they keep apart. An op counts once for the cause that keeps it out
 * of every cluster, and once for each cause that refuses a merge along one of its edges. In a model
 * with signatures, only the ops that they need count.
 */
public final class CauseRanking {
  /**
   * One cause with the ops that it keeps apart.
   *
   * @param example the name of one such op
   * @param subjects the op types, data types or devices to blame, the most frequent first
   */
  public record Entry(Cause cause, long ops, String example, List<Subject> subjects) {}

  /** An op type, data type or device, with the number of ops that it keeps out of clusters. */
  public record Subject(String name, long ops) {}

  private static final class Tally {
    final String example;
    final ObjectLongHashMap<String> subjects = new ObjectLongHashMap<>();
    long ops;

    Tally(String example) {
      this.example = example;
    }

    Entry toEntry(Cause cause) {
      List<Subject> ranked = new ArrayList<>();
      subjects.forEachKeyValue((name, count) -> ranked.add(new Subject(name, count)));
      ranked.sort(Comparator.comparingLong(Subject::ops).reversed().thenComparing(Subject::name));
      return new Entry(cause, ops, example, List.copyOf(ranked));
    }
  }

  private final Map<Cause, Tally> tallies = new EnumMap<>(Cause.class);

  private CauseRanking() {}

  /** Returns the causes in those of the bodies on which the pass runs, the greatest first. */
  public static List<Entry> of(List<ClusteredBody> bodies) {
    CauseRanking ranking = new CauseRanking();
    for (ClusteredBody body : bodies) {
      GraphClusters clusters = body.graphClusters();
      if (clusters != null) {
        ranking.add(body, clusters);
      }
    }
    return ranking.tallies.entrySet().stream()
        .map(entry -> entry.getValue().toEntry(entry.getKey()))
        .sorted(Comparator.comparingLong(Entry::ops).reversed())
        .toList();
  }

  private void add(ClusteredBody body, GraphClusters clusters) {
    JitGraph graph = clusters.pass().graph();
    boolean hasSignatures =
        graph.model().metaGraph().filter(meta -> !meta.signatures().isEmpty()).isPresent();
    for (Node node : graph.body().nodes()) {
      if (hasSignatures && body.placed().purpose(node) != Purpose.REQUEST) {
        continue;
      }
      int vertex = graph.vertex(node);
      Exclusion exclusion = clusters.explainer().exclusion(vertex);
      if (exclusion != null) {
        Tally tally = count(exclusion.cause(), body, node);
        if (!exclusion.subject().isEmpty()) {
          tally.subjects.addToValue(exclusion.subject(), 1);
        }
      }
      for (Cause cause : refusalsAt(vertex, graph.edges(), clusters.pass().clusters())) {
        count(cause, body, node);
      }
    }
  }

  private Tally count(Cause cause, ClusteredBody body, Node node) {
    Tally tally = tallies.computeIfAbsent(cause, unused -> new Tally(body.name(node)));
    tally.ops++;
    return tally;
  }

  private static Set<Cause> refusalsAt(int vertex, WorkGraph edges, Clusters clusters) {
    Set<Cause> causes = EnumSet.noneOf(Cause.class);
    for (int edge = edges.firstIn(vertex); edge != END; edge = edges.nextIn(edge)) {
      clusters
          .refusalKind(edges.source(edge), vertex)
          .map(RefusalWording::causeOf)
          .ifPresent(causes::add);
    }
    for (int edge = edges.firstOut(vertex); edge != END; edge = edges.nextOut(edge)) {
      if (edges.target(edge) != WorkGraph.SINK) {
        clusters
            .refusalKind(vertex, edges.target(edge))
            .map(RefusalWording::causeOf)
            .ifPresent(causes::add);
      }
    }
    return causes;
  }
}
