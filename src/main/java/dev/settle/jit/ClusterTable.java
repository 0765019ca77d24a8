package dev.settle.jit;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.Escapes;
import dev.settle.io.JsonOutput;
import dev.settle.io.Utf8Order;
import dev.settle.placer.Diagnostics;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Some nodes with their clusters, to be written for a program. */
public final class ClusterTable {
  private static final int JSON_VERSION = 1;

  private record Row(String name, @Nullable String cluster) {
    Row(ClusteredNode node) {
      this(node.name(), node.cluster().map(XlaCluster::name).orElse(null));
    }
  }

  private final AutoClustering clustering;
  private final List<ClusteredBody> bodies;
  private final List<Row> rows;
  private final Optional<List<Reason>> reasons;

  private ClusterTable(
      AutoClustering clustering,
      List<ClusteredBody> bodies,
      List<Row> rows,
      Optional<List<Reason>> reasons) {
    this.clustering = clustering;
    this.bodies = bodies;
    this.rows = rows;
    this.reasons = reasons;
  }

  /**
   * Returns the nodes of these bodies, in the byte order of their names. There are none if
   * TensorFlow would fail, since it then gives no clusters.
   */
  public static ClusterTable of(AutoClustering clustering, List<ClusteredBody> bodies) {
    List<Row> rows = new ArrayList<>();
    if (!clustering.hasErrors(bodies)) {
      for (ClusteredBody body : bodies) {
        for (Node node : body.placed().body().nodes()) {
          rows.add(new Row(new ClusteredNode(body, node)));
        }
      }
    }
    rows.sort((a, b) -> Utf8Order.compare(a.name, b.name));
    return new ClusterTable(clustering, bodies, rows, Optional.empty());
  }

  /** Returns one node, with all that keeps it out of a cluster or apart from its neighbours. */
  public static ClusterTable explaining(AutoClustering clustering, ClusteredNode node) {
    return new ClusterTable(
        clustering, List.of(node.body()), List.of(new Row(node)), Optional.of(node.why().toList()));
  }

  /**
   * Writes {@code node<TAB>cluster} lines, with {@code -} for a node in no cluster. A table that
   * explains a node has a {@code node<TAB>cause<TAB>sentence} line for each reason instead.
   */
  public void writeTsv(Writer out) {
    try {
      if (reasons.isPresent()) {
        for (Reason reason : reasons.get()) {
          out.append(Escapes.tsv(reason.node())).append('\t').append(reason.cause().id());
          out.append('\t').append(Escapes.tsv(reason.text())).append('\n');
        }
        return;
      }
      for (Row row : rows) {
        out.append(Escapes.tsv(row.name)).append('\t');
        out.append(row.cluster == null ? "-" : Escapes.tsv(row.cluster)).append('\n');
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Writes one JSON object with the nodes, the clusters, the causes and the diagnostics. */
  public void writeJson(Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", JSON_VERSION);
          json.writeStringField("tensorflow", OpRegistry.TENSORFLOW_VERSION);
          json.writeStringField("note", AutoClustering.CAVEAT);
          writeNodes(json);
          writeClusters(json);
          writeCauses(json);
          if (reasons.isPresent()) {
            writeReasons(reasons.get(), json);
          }
          Diagnostics.writeJson(clustering.diagnostics(bodies), json);
        });
  }

  private void writeNodes(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("nodes");
    for (Row row : rows) {
      json.writeStartObject();
      json.writeStringField("name", row.name);
      json.writeStringField("cluster", row.cluster);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeClusters(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("clusters");
    for (XlaCluster cluster : JitSummary.clustersOf(bodies)) {
      json.writeStartObject();
      json.writeStringField("name", cluster.name());
      json.writeStringField("device", cluster.device().toString());
      json.writeNumberField("size", cluster.size());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeCauses(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("causes");
    for (CauseRanking.Entry entry : CauseRanking.of(bodies)) {
      json.writeStartObject();
      json.writeStringField("cause", entry.cause().id());
      json.writeNumberField("ops", entry.ops());
      json.writeStringField("example", entry.example());
      json.writeArrayFieldStart("subjects");
      for (CauseRanking.Subject subject : entry.subjects()) {
        json.writeStartObject();
        json.writeStringField("name", subject.name());
        json.writeNumberField("ops", subject.ops());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeReasons(List<Reason> reasons, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("why");
    for (Reason reason : reasons) {
      json.writeStartObject();
      json.writeStringField("node", reason.node());
      json.writeStringField("cause", reason.cause().id());
      json.writeStringField("text", reason.text());
      json.writeFieldName("witnesses");
      json.writeArray(reason.witnesses().toArray(new String[0]), 0, reason.witnesses().size());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
