package dev.settle.placer.check;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter.Inclusion;
import dev.settle.io.JsonOutput;
import dev.settle.io.several.FileResult;
import dev.settle.io.several.JoinedOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * One SARIF log with one run, which has the results of several files' logs. A file that could not
 * be checked is a notification of the run's invocation.
 */
public final class JoinedSarif implements JoinedOutput {
  private final JsonFactory factory = new JsonFactory();
  private final JsonGenerator json;
  private final List<FileResult> failed = new ArrayList<>();

  /** Starts the log. */
  public JoinedSarif(Writer out) {
    try {
      json = JsonOutput.startObject(out);
      Sarif.startRun(json);
      json.writeArrayFieldStart("results");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void add(FileResult result) {
    if (result.error().isPresent()) {
      failed.add(result);
      return;
    }
    try (JsonParser results =
        new FilteringParserDelegate(
            factory.createParser(result.output()),
            new JsonPointerBasedFilter("/runs/0/results"),
            Inclusion.ONLY_INCLUDE_ALL,
            false)) {
      results.nextToken();
      while (results.nextToken() == JsonToken.START_OBJECT) {
        json.copyCurrentStructure(results);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void finish() {
    try {
      json.writeEndArray();
      writeInvocation();
      Sarif.endRun(json);
      JsonOutput.endObject(json);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void writeInvocation() throws IOException {
    json.writeArrayFieldStart("invocations");
    json.writeStartObject();
    json.writeBooleanField("executionSuccessful", failed.isEmpty());
    json.writeArrayFieldStart("toolExecutionNotifications");
    for (FileResult result : failed) {
      new Sarif(json, result.file()).writeNotification(result.error().orElseThrow());
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }
}
