package dev.settle.jit;

import static dev.settle.io.Plurals.count;

import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Summarises a clustering in a few lines, whatever the size of the model. The lines are safe on a
 * terminal.
 */
public final class JitSummary {
  private static final int ROWS_SHOWN = 8;
  private static final int SUBJECTS_SHOWN = 4;
  private static final int REASONS_SHOWN = 20;

  private JitSummary() {}

  /** Returns the totals, the largest clusters and the ranked causes of some bodies. */
  public static List<String> of(List<ClusteredBody> bodies) {
    List<ClusteredBody> graphs = bodies.stream().filter(ClusteredBody::isGraph).toList();
    List<XlaCluster> clusters = clustersOf(graphs);
    List<String> lines = new ArrayList<>();
    lines.add(totals(graphs, clusters));
    addRows(lines, clusters, "cluster", one -> row(one.size(), one.name() + " on " + one.device()));
    if (graphs.size() > 1) {
      lines.addAll(List.of("", "The pass runs on each of these graphs by itself:"));
      List<ClusteredBody> bySize = new ArrayList<>(graphs);
      bySize.sort(Comparator.comparingInt(graph -> -size(graph)));
      addRows(lines, bySize, "graph", JitSummary::describe);
    }
    List<ClusteredBody> whole = bodies.stream().filter(JitSummary::isCompiledWhole).toList();
    if (!whole.isEmpty()) {
      lines.addAll(List.of("", "XLA compiles these functions whole, without the pass:"));
      addRows(lines, whole, "function", body -> row(size(body), title(body)));
    }
    List<CauseRanking.Entry> causes = CauseRanking.of(graphs);
    if (!causes.isEmpty()) {
      lines.addAll(List.of("", "What keeps ops apart, by the number of ops:"));
      causes.forEach(cause -> lines.addAll(describe(cause)));
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  /** Returns a node's cluster, and the first few reasons that keep it apart from others. */
  public static List<String> why(ClusteredNode node) {
    List<String> lines = new ArrayList<>();
    lines.add("'" + node.name() + "' " + status(node) + ".");
    Iterator<Reason> reasons = node.why().iterator();
    for (int shown = 0; shown < REASONS_SHOWN && reasons.hasNext(); shown++) {
      Reason reason = reasons.next();
      lines.add("  " + reason.cause().id() + ": " + reason.text());
    }
    if (reasons.hasNext()) {
      lines.add("  There are more; --format tsv lists them all.");
    } else if (lines.size() == 1) {
      lines.add("  So are all its neighbours.");
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  /** Returns the clusters of all these bodies, the largest first. */
  static List<XlaCluster> clustersOf(List<ClusteredBody> bodies) {
    return bodies.stream()
        .flatMap(body -> body.clusters().stream())
        .sorted(GraphClusters.LARGEST_FIRST)
        .toList();
  }

  private static String status(ClusteredNode node) {
    if (node.cluster().isEmpty()) {
      return "is in no cluster";
    }
    XlaCluster cluster = node.cluster().get();
    String verb = node.body().isGraph() ? "is in" : "is compiled with its call, in";
    return "%s the cluster '%s', of %s on %s"
        .formatted(verb, cluster.name(), count(cluster.size(), "op"), cluster.device());
  }

  private static String totals(List<ClusteredBody> graphs, List<XlaCluster> clusters) {
    long ops = graphs.stream().mapToLong(JitSummary::size).sum();
    if (clusters.isEmpty()) {
      return "No cluster among " + count(ops, "op") + ".";
    }
    return clustered(clusters)
        + " of "
        + count(ops, "op")
        + " in "
        + count(clusters.size(), "cluster")
        + ":";
  }

  private static long clustered(List<XlaCluster> clusters) {
    return clusters.stream().mapToLong(XlaCluster::size).sum();
  }

  private static String describe(ClusteredBody graph) {
    List<XlaCluster> clusters = graph.clusters();
    String outcome =
        clusters.isEmpty()
            ? "no cluster"
            : clustered(clusters) + " in " + count(clusters.size(), "cluster");
    return row(size(graph), title(graph) + ": " + outcome);
  }

  private static List<String> describe(CauseRanking.Entry entry) {
    List<String> subjects = new ArrayList<>();
    for (CauseRanking.Subject subject : entry.subjects()) {
      if (subjects.size() == SUBJECTS_SHOWN) {
        subjects.add("and " + (entry.subjects().size() - SUBJECTS_SHOWN) + " more");
        break;
      }
      subjects.add(subject.name() + " (" + subject.ops() + ")");
    }
    String details = subjects.isEmpty() ? "" : ": " + String.join(", ", subjects);
    String remedy = entry.cause() == Cause.NOT_ENABLED ? "; try --jit all" : "";
    return List.of(
        row(entry.ops(), entry.cause().summary() + details + remedy),
        " ".repeat(row(0, "").length()) + "see --why " + entry.example());
  }

  private static boolean isCompiledWhole(ClusteredBody body) {
    return body.placed().isCompiled() && !body.isEnclosed();
  }

  private static String title(ClusteredBody body) {
    return body.placed().body().isMain()
        ? "the main graph"
        : body.placed().path() + " (" + body.placed().body().name() + ")";
  }

  private static int size(ClusteredBody body) {
    return body.placed().body().nodes().size();
  }

  private static <T> void addRows(
      List<String> lines, List<T> items, String noun, Function<T, String> rowOf) {
    items.stream().limit(ROWS_SHOWN).map(rowOf).forEach(lines::add);
    if (items.size() > ROWS_SHOWN) {
      lines.add("  and " + count(items.size() - ROWS_SHOWN, "more " + noun));
    }
  }

  private static String row(long number, String text) {
    return String.format(Locale.ROOT, "%8d  %s", number, text);
  }
}
