package dev.settle.io.several;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.JsonOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** One JSON object, whose array {@code files} holds each file's object or error. */
public final class JoinedJson implements JoinedOutput {
  private static final int VERSION = 1;

  private final JsonGenerator json;
  private final boolean hasParts;

  /**
   * Starts the object.
   *
   * @param hasParts whether a file's output is a line for each of its parts, and not one object
   */
  public JoinedJson(Writer out, boolean hasParts) {
    this.hasParts = hasParts;
    try {
      json = JsonOutput.startObject(out);
      json.writeNumberField("version", VERSION);
      json.writeArrayFieldStart("files");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void add(FileResult result) {
    try {
      json.writeStartObject();
      json.writeStringField("file", result.file().toString());
      json.writeNumberField("status", result.status());
      if (result.error().isPresent()) {
        json.writeStringField("error", result.error().get());
      } else if (hasParts) {
        json.writeArrayFieldStart("parts");
        for (String part : result.output().lines().toList()) {
          json.writeRawValue(part);
        }
        json.writeEndArray();
      } else {
        json.writeFieldName("result");
        json.writeRawValue(result.output().strip());
      }
      json.writeEndObject();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void finish() {
    try {
      json.writeEndArray();
      JsonOutput.endObject(json);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
