package dev.settle.placer.fix;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.JsonOutput;
import dev.settle.placer.Diagnostics;
import dev.settle.tensorflow.Node;
import java.io.IOException;
import java.io.Writer;

/** Writes a repair as one JSON object, with its edits in the form that findings have them. */
public final class RepairJson {
  private static final int VERSION = 1;

  private RepairJson() {}

  /** Writes the {@code edits}, and the incurable errors as {@code diagnostics}. */
  public static void write(Repair repair, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          json.writeBooleanField("sound", repair.isSound());
          json.writeBooleanField("exhaustive", repair.isExhaustive());
          json.writeArrayFieldStart("edits");
          for (Change change : repair.changes()) {
            write(change, json);
          }
          json.writeEndArray();
          Diagnostics.writeJson(repair.incurable(), json);
        });
  }

  private static void write(Change change, JsonGenerator json) throws IOException {
    json.writeStartObject();
    if (change instanceof Change.Request request) {
      writeNode(request.node(), json);
      writeDevices(request.before(), request.after(), json);
    } else if (change instanceof Change.Tie tie) {
      writeNode(tie.node(), json);
      json.writeStringField("dropColocation", tie.target());
    } else if (change instanceof Change.Saved saved) {
      json.writeStringField("savedObject", saved.object().name());
      writeDevices(saved.before(), saved.after(), json);
    }
    json.writeEndObject();
  }

  private static void writeNode(Node node, JsonGenerator json) throws IOException {
    if (!node.body().isMain()) {
      json.writeStringField("function", node.body().name());
    }
    json.writeStringField("node", node.name());
  }

  private static void writeDevices(String before, String after, JsonGenerator json)
      throws IOException {
    json.writeStringField("was", before);
    json.writeStringField("setDevice", after);
  }
}
