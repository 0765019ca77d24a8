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
    try {
      JsonGenerator json = startObject(out);
      fields.writeTo(json);
      endObject(json);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Opens an object whose fields come bit by bit. */
  public static JsonGenerator startObject(Writer out) throws IOException {
    JsonGenerator json = new JsonFactory().createGenerator(out);
    json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    json.writeStartObject();
    return json;
  }

  /** Ends the object and its line, and leaves the writer open. */
  public static void endObject(JsonGenerator json) throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
    json.close();
  }
}
