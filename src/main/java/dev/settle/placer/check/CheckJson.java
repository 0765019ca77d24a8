package dev.settle.placer.check;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.JsonOutput;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacedNode;
import java.io.IOException;
import java.io.Writer;

/** Writes a check as one JSON object. */
public final class CheckJson {
  private static final int VERSION = 1;

  private CheckJson() {}

  /** Writes the {@code diagnostics}, and the figures behind the notes as {@code copies}. */
  public static void write(Check check, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          Diagnostics.writeJson(check.diagnostics(), json);
          json.writeArrayFieldStart("copies");
          for (Copy copy : check.copies()) {
            write(copy, json);
          }
          json.writeEndArray();
        });
  }

  private static void write(Copy copy, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("code", copy.code().id());
    json.writeStringField("tensor", copy.name());
    json.writeFieldName("bytes");
    if (copy.bytes().isPresent()) {
      json.writeNumber(copy.bytes().getAsLong());
    } else {
      json.writeNull();
    }
    write("from", copy.from(), json);
    write("to", copy.to(), json);
    json.writeArrayFieldStart("users");
    for (PlacedNode user : copy.users()) {
      json.writeString(user.name());
    }
    json.writeEndArray();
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
