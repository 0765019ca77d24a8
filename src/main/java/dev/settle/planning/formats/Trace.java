package dev.settle.planning.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.OutputFiles;
import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Score.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;

/** Writes a schedule in Chrome's trace event format, which Perfetto opens. */
public final class Trace {
  /** Traces count microseconds, and a problem's times are taken as milliseconds. */
  private static final double MICROSECONDS = 1000;

  private Trace() {}

  /** Writes each device as a process, with as many threads as it runs tasks at once. */
  public static void write(Problem problem, Score score, Path file) {
    OutputFiles.write(
        file,
        out -> {
          try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.writeStartObject();
            json.writeStringField("displayTimeUnit", "ms");
            json.writeArrayFieldStart("traceEvents");
            writeEvents(problem, score, json);
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
          }
        });
  }

  private static void writeEvents(Problem problem, Score score, JsonGenerator json)
      throws IOException {
    for (int device = 0; device < problem.deviceCount(); device++) {
      startEvent("process_name", "M", device, 0, json);
      json.writeObjectFieldStart("args");
      json.writeStringField("name", problem.device(device).name());
      json.writeEndObject();
      json.writeEndObject();
    }
    List<DoubleArrayList> lanes =
        Stream.generate(DoubleArrayList::new).limit(problem.deviceCount()).toList();
    List<Span> spans = new ArrayList<>(score.spans());
    spans.sort(Comparator.comparingDouble(Span::start).thenComparingDouble(Span::finish));
    for (Span span : spans) {
      startEvent(
          problem.task(span.task()).name(),
          "X",
          span.device(),
          lane(lanes.get(span.device()), span),
          json);
      json.writeNumberField("ts", span.start() * MICROSECONDS);
      json.writeNumberField("dur", (span.finish() - span.start()) * MICROSECONDS);
      json.writeEndObject();
    }
  }

  /** Takes the first lane that is free when the span starts. */
  private static int lane(DoubleArrayList busyUntil, Span span) {
    for (int lane = 0; lane < busyUntil.size(); lane++) {
      if (busyUntil.get(lane) <= span.start() * (1 + Budget.TOLERANCE)) {
        busyUntil.set(lane, span.finish());
        return lane;
      }
    }
    busyUntil.add(span.finish());
    return busyUntil.size() - 1;
  }

  private static void startEvent(
      String name, String phase, int device, int lane, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", name);
    json.writeStringField("ph", phase);
    json.writeNumberField("pid", device + 1);
    json.writeNumberField("tid", lane + 1);
  }
}
