package dev.settle.placer.check;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.JsonOutput;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.MetaGraph;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** Writes the checks of one file as one JSON object. */
public final class CheckJson {
  private static final int VERSION = 1;

  private CheckJson() {}

  /** Writes the {@code diagnostics}, and the figures behind the notes as {@code copies}. */
  public static void write(List<Check> checks, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          json.writeArrayFieldStart("diagnostics");
          for (Finding finding : Finding.of(checks, Check::diagnostics)) {
            json.writeStartObject();
            Diagnostics.writeFields(finding.diagnostic(), json);
            writeTags(finding.check(), json);
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("copies");
          for (Check check : checks) {
            for (Copy copy : check.copies()) {
              write(copy, check, json);
            }
          }
          json.writeEndArray();
        });
  }

  /** Writes the field {@code tags} into the open object, if the file has several meta graphs. */
  static void writeTags(Check check, JsonGenerator json) throws IOException {
    Optional<MetaGraph> meta = Finding.oneOfSeveral(check);
    if (meta.isPresent()) {
      json.writeFieldName("tags");
      json.writeArray(meta.get().tags().toArray(new String[0]), 0, meta.get().tags().size());
    }
  }

  private static void write(Copy copy, Check check, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("code", copy.code().id());
    json.writeStringField("tensor", copy.name());
    json.writeFieldName("bytes");
    if (copy.bytes().isPresent()) {
      json.writeNumber(copy.bytes().getAsLong());
    } else {
      json.writeNull();
    }
    json.writeNumberField("calls", copy.calls());
    write("from", copy.from(), json);
    write("to", copy.to(), json);
    json.writeArrayFieldStart("users");
    for (PlacedNode user : copy.users()) {
      json.writeString(user.name());
    }
    json.writeEndArray();
    json.writeStringField("concerns", copy.purpose().id());
    writeTags(check, json);
    json.writeEndObject();
  }

  private static void write(String field, Copy.Memory memory, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("device", memory.device().toString());
    json.writeBooleanField("hostMemory", memory.isHost());
    json.writeEndObject();
  }
}
