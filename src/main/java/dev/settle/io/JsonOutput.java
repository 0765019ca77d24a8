package dev.settle.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.OutputFiles.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Writes a command's result as JSON. */
public final class JsonOutput {
  private JsonOutput() {}

  /** Writes one object with the given fields on one line, and leaves {@code out} open. */
  public static void writeObject(Writer out, Content<JsonGenerator> fields) {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      json.writeStartObject();
      fields.writeTo(json);
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
