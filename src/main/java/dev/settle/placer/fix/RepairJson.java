package dev.settle.placer.fix;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.JsonOutput;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Journal;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** Writes repairs as one JSON object, with the edits in the form that findings have them. */
public final class RepairJson {
  private static final int VERSION = 1;

  private RepairJson() {}

  /**
   * Writes the {@code edits} of all graphs, and their incurable errors as {@code diagnostics}. If
   * there are several graphs, {@code metaGraphs} has the same for each, with its {@code tags}.
   */
  public static void write(Repairs repairs, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          writeFields(repairs.graphs().stream().map(Repairs.Graph::repair).toList(), json);
          if (repairs.graphs().size() > 1) {
            json.writeArrayFieldStart("metaGraphs");
            for (Repairs.Graph graph : repairs.graphs()) {
              writeGraph(graph, json);
            }
            json.writeEndArray();
          }
        });
  }

  private static void writeGraph(Repairs.Graph graph, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeFieldName("tags");
    json.writeArray(graph.tags().toArray(new String[0]), 0, graph.tags().size());
    writeFields(List.of(graph.repair()), json);
    json.writeEndObject();
  }

  private static void writeFields(List<Repair> repairs, JsonGenerator json) throws IOException {
    json.writeBooleanField("sound", repairs.stream().allMatch(Repair::isSound));
    json.writeBooleanField("exhaustive", repairs.stream().allMatch(Repair::isExhaustive));
    json.writeArrayFieldStart("edits");
    for (Repair repair : repairs) {
      for (Journal.Entry change : repair.changes()) {
        Diagnostics.writeEdit(change.edit(), Optional.of(change.formerDevice()), json);
      }
    }
    json.writeEndArray();
    Diagnostics.writeJson(
        repairs.stream().flatMap(repair -> repair.incurable().stream()).toList(), json);
  }
}
