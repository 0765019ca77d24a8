package dev.settle.placer.check;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.graph.Location.Position;
import dev.settle.io.JsonOutput;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.NodeNames;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes findings in SARIF 2.1.0, which code hosts and editors show beside the file. */
public final class Sarif {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final JsonGenerator json;
  private final Check check;
  private final NodeNames names;
  private final String uri;

  private Sarif(JsonGenerator json, Check check) {
    this.json = json;
    this.check = check;
    names = new NodeNames(check.placement());
    uri = uriOf(check.placement().model().path());
  }

  /** Writes one log with one run. A node of a text model has its line and column. */
  public static void write(List<Check> checks, Writer out) {
    JsonOutput.writeObject(out, json -> new Sarif(json, checks.get(0)).writeLog(checks));
  }

  /** A relative path stays relative, so that a code host finds the file in its own checkout. */
  private static String uriOf(Path file) {
    URI absolute = file.toAbsolutePath().normalize().toUri();
    if (file.isAbsolute()) {
      return absolute.toASCIIString();
    }
    URI relative = Path.of("").toAbsolutePath().toUri().relativize(absolute);
    return relative.isAbsolute()
        ? relative.toASCIIString()
        : relative.toASCIIString().replace(":", "%3A");
  }

  private void writeLog(List<Check> checks) throws IOException {
    json.writeStringField("$schema", SCHEMA);
    json.writeStringField("version", "2.1.0");
    json.writeArrayFieldStart("runs");
    json.writeStartObject();
    writeTool();
    json.writeStringField("columnKind", "unicodeCodePoints");
    json.writeArrayFieldStart("results");
    Map<Check, Sarif> writers = new HashMap<>(Map.of(check, this));
    for (Finding finding : Finding.of(checks, Check::diagnostics)) {
      writers
          .computeIfAbsent(finding.check(), other -> new Sarif(json, other))
          .writeResult(finding.diagnostic());
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void writeTool() throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "Settle");
    json.writeArrayFieldStart("rules");
    for (Code code : Code.values()) {
      json.writeStartObject();
      json.writeStringField("id", code.id());
      writeText("shortDescription", code.summary());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeResult(Diagnostic finding) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", finding.code().id());
    json.writeStringField("level", finding.severity().id());
    writeText("message", finding.message() + " " + finding.fix().text());
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    writePlace(subject(finding));
    json.writeEndObject();
    json.writeEndArray();
    if (!finding.cause().isEmpty()) {
      writeCause(finding.cause());
    }
    json.writeObjectFieldStart("properties");
    json.writeFieldName("nodes");
    json.writeArray(finding.nodes().toArray(new String[0]), 0, finding.nodes().size());
    Diagnostics.writeEdits(finding.fix().edits(), json);
    json.writeStringField("concerns", finding.purpose().id());
    CheckJson.writeTags(check, json);
    json.writeEndObject();
    json.writeEndObject();
  }

  /** Prefers the first step of the cause, since the first node listed may only be affected. */
  private static String subject(Diagnostic finding) {
    return Stream.concat(finding.cause().stream().map(Step::node), finding.nodes().stream())
        .findFirst()
        .orElse("");
  }

  private void writeCause(List<Step> steps) throws IOException {
    json.writeArrayFieldStart("codeFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("threadFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("locations");
    for (Step step : steps) {
      json.writeStartObject();
      json.writeObjectFieldStart("location");
      writePlace(step.node());
      writeText("message", step.text());
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void writePlace(String node) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", uri);
    json.writeEndObject();
    Optional<Position> position =
        names.find(node).flatMap(found -> found.op().location().position());
    // GitHub drops a result without a line, so a binary model's are all on line 1.
    json.writeObjectFieldStart("region");
    json.writeNumberField("startLine", position.map(Position::line).orElse(1));
    if (position.isPresent()) {
      json.writeNumberField("startColumn", position.get().column());
    }
    json.writeEndObject();
    json.writeEndObject();
    if (!node.isEmpty()) {
      json.writeArrayFieldStart("logicalLocations");
      json.writeStartObject();
      json.writeStringField("fullyQualifiedName", node);
      json.writeEndObject();
      json.writeEndArray();
    }
  }

  /** In a SARIF message, brackets make a link and braces a placeholder. A name must do neither. */
  private void writeText(String field, String text) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField(
        "text", text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0"));
    json.writeEndObject();
  }
}
