package dev.settle.sharding.check;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.graph.Location.Position;
import dev.settle.io.JsonOutput;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.check.CheckText;
import dev.settle.placer.check.CheckTsv;
import dev.settle.placer.check.Sarif;
import dev.settle.placer.check.Sarif.Place;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Writes the check of a sharded program in the formats of {@code settle check}. */
public final class ShardingCheckOutput {
  private static final int VERSION = 1;

  private ShardingCheckOutput() {}

  /** Returns the first few findings of each severity, or all of them, and then the totals. */
  public static List<String> text(ShardingCheck check, boolean all, boolean colour) {
    return CheckText.ofFindings(check.diagnostics(), all, colour);
  }

  /** Returns a row for each finding. */
  public static List<String> tsv(ShardingCheck check) {
    return check.findings().stream()
        .map(finding -> CheckTsv.row(finding.diagnostic(), finding.place()))
        .toList();
  }

  /** Writes one object, with a {@code version} and the {@code diagnostics}. */
  public static void json(ShardingCheck check, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          writeDiagnostics(check, json);
        });
  }

  /** Writes a SARIF log about {@code file}. */
  public static void sarif(ShardingCheck check, Path file, Writer out) {
    List<Sarif.Result> results =
        check.findings().stream()
            .map(
                one ->
                    new Sarif.Result(one.diagnostic(), one::placeOf, json -> writeCure(one, json)))
            .toList();
    Sarif.write(file, results, out);
  }

  /** Writes the field {@code diagnostics} into the object that {@code json} has open. */
  public static void writeDiagnostics(ShardingCheck check, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("diagnostics");
    for (ShardingFinding finding : check.findings()) {
      json.writeStartObject();
      Diagnostics.writeFields(finding.diagnostic(), json);
      write(finding.place(), json);
      writeCure(finding, json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeCure(ShardingFinding finding, JsonGenerator json) throws IOException {
    if (finding.cure().isEmpty()) {
      json.writeNullField("cure");
      return;
    }
    Cure cure = finding.cure().get();
    json.writeObjectFieldStart("cure");
    json.writeBooleanField("ends", cure.ends());
    write("trafficBytes", cure.traffic(), json);
    write("peakBytes", cure.peak(), json);
    json.writeArrayFieldStart("changes");
    for (Cure.Edit edit : cure.changes()) {
      json.writeStartObject();
      json.writeStringField("kind", edit.kind().id());
      json.writeStringField("value", edit.value());
      json.writeStringField("name", edit.name().orElse(null));
      json.writeStringField("sharding", edit.sharding().toString());
      json.writeStringField("python", edit.python());
      write(edit.place(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void write(String field, Cure.Effect effect, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(field);
    json.writeNumberField("before", effect.before());
    json.writeNumberField("after", effect.after());
    json.writeEndObject();
  }

  private static void write(Place place, JsonGenerator json) throws IOException {
    write("location", place.position(), json);
    write("source", place.source(), json);
  }

  private static void write(String field, Optional<Position> position, JsonGenerator json)
      throws IOException {
    if (position.isEmpty()) {
      json.writeNullField(field);
      return;
    }
    json.writeObjectFieldStart(field);
    json.writeStringField("file", position.get().file());
    json.writeNumberField("line", position.get().line());
    json.writeNumberField("column", position.get().column());
    json.writeEndObject();
  }
}
