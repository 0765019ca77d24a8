package dev.settle.placer.check;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.graph.Location.Position;
import dev.settle.io.JsonOutput;
import dev.settle.io.OutputFiles.Content;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.NodeNames;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes findings in SARIF 2.1.0, which code hosts and editors show beside the file. */
public final class Sarif {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  /**
   * Where a node is.
   *
   * @param position its place in the file that was checked, if that is text
   * @param source the line of the program that it was made from, if the file says
   */
  public record Place(Optional<Position> position, Optional<Position> source) {}

  /**
   * A finding to write.
   *
   * @param places gives the place of each node that the finding names
   * @param properties writes further fields into the result's {@code properties}
   */
  public record Result(
      Diagnostic finding, Function<String, Place> places, Content<JsonGenerator> properties) {}

  private final JsonGenerator json;
  private final String uri;

  Sarif(JsonGenerator json, Path file) {
    this.json = json;
    uri = uriOf(file);
  }

  /** Writes one log with one run. A node of a text model has its line and column. */
  public static void write(List<Check> checks, Writer out) {
    write(checks.get(0).placement().model().path(), resultsOf(checks), out);
  }

  static List<Result> resultsOf(List<Check> checks) {
    Map<Check, NodeNames> names = new HashMap<>();
    checks.forEach(check -> names.put(check, new NodeNames(check.placement())));
    List<Result> results = new ArrayList<>();
    for (Finding finding : Finding.of(checks, Check::diagnostics)) {
      NodeNames own = Objects.requireNonNull(names.get(finding.check()));
      results.add(
          new Result(
              finding.diagnostic(),
              node -> placeOf(node, own),
              json -> CheckJson.writeTags(finding.check(), json)));
    }
    return results;
  }

  /** Writes one log with one run, of findings about {@code file}. */
  public static void write(Path file, List<Result> results, Writer out) {
    JsonOutput.writeObject(out, json -> new Sarif(json, file).writeLog(results));
  }

  private static Place placeOf(String node, NodeNames names) {
    return new Place(
        names.find(node).flatMap(found -> found.op().location().position()), Optional.empty());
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

  private void writeLog(List<Result> results) throws IOException {
    startRun(json);
    json.writeArrayFieldStart("results");
    for (Result result : results) {
      writeResult(result);
    }
    json.writeEndArray();
    endRun(json);
  }

  /** Writes the fields of a log as far as the results of its only run. */
  static void startRun(JsonGenerator json) throws IOException {
    json.writeStringField("$schema", SCHEMA);
    json.writeStringField("version", "2.1.0");
    json.writeArrayFieldStart("runs");
    json.writeStartObject();
    writeTool(json);
    json.writeStringField("columnKind", "unicodeCodePoints");
  }

  static void endRun(JsonGenerator json) throws IOException {
    json.writeEndObject();
    json.writeEndArray();
  }

  /** Writes why the file could not be checked. */
  void writeNotification(String error) throws IOException {
    json.writeStartObject();
    json.writeStringField("level", "error");
    writeText(json, "message", error);
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    writePosition(uri, Optional.empty());
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeTool(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "Settle");
    json.writeArrayFieldStart("rules");
    for (Code code : Code.values()) {
      json.writeStartObject();
      json.writeStringField("id", code.id());
      writeText(json, "shortDescription", code.summary());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeResult(Result result) throws IOException {
    Diagnostic finding = result.finding();
    json.writeStartObject();
    json.writeStringField("ruleId", finding.code().id());
    json.writeStringField("level", finding.severity().id());
    writeText(json, "message", finding.message() + " " + finding.fix().text());
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    writePlace(subject(finding), result);
    json.writeEndObject();
    json.writeEndArray();
    Optional<Position> source = result.places().apply(subject(finding)).source();
    if (source.isPresent()) {
      writeSource(source.get());
    }
    if (!finding.cause().isEmpty()) {
      writeCause(result);
    }
    json.writeObjectFieldStart("properties");
    json.writeFieldName("nodes");
    json.writeArray(finding.nodes().toArray(new String[0]), 0, finding.nodes().size());
    Diagnostics.writeEdits(finding.fix().edits(), json);
    json.writeStringField("concerns", finding.purpose().id());
    result.properties().writeTo(json);
    json.writeEndObject();
    json.writeEndObject();
  }

  /** Prefers the first step of the cause, since the first node listed may only be affected. */
  static String subject(Diagnostic finding) {
    return Stream.concat(finding.cause().stream().map(Step::node), finding.nodes().stream())
        .findFirst()
        .orElse("");
  }

  private void writeCause(Result result) throws IOException {
    json.writeArrayFieldStart("codeFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("threadFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("locations");
    for (Step step : result.finding().cause()) {
      json.writeStartObject();
      json.writeObjectFieldStart("location");
      writePlace(step.node(), result);
      writeText(json, "message", step.text());
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void writeSource(Position source) throws IOException {
    json.writeArrayFieldStart("relatedLocations");
    json.writeStartObject();
    writePosition(uriOfSource(source.file()), Optional.of(source));
    writeText(json, "message", "The source of this value.");
    json.writeEndObject();
    json.writeEndArray();
  }

  /** The name comes from another machine, and need not be a path on this one. */
  private static String uriOfSource(String name) {
    String encoded = URLEncoder.encode(name.replace('\\', '/'), StandardCharsets.UTF_8);
    String path = encoded.replace("%2F", "/").replace("+", "%20");
    return path.startsWith("/") ? "file://" + path : path;
  }

  private void writePosition(String file, Optional<Position> position) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", file);
    json.writeEndObject();
    // GitHub drops a result without a line, so a binary model's are all on line 1.
    json.writeObjectFieldStart("region");
    json.writeNumberField("startLine", Math.max(1, position.map(Position::line).orElse(1)));
    if (position.isPresent() && position.get().column() > 0) {
      json.writeNumberField("startColumn", position.get().column());
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writePlace(String node, Result result) throws IOException {
    writePosition(uri, result.places().apply(node).position());
    if (!node.isEmpty()) {
      json.writeArrayFieldStart("logicalLocations");
      json.writeStartObject();
      json.writeStringField("fullyQualifiedName", node);
      json.writeEndObject();
      json.writeEndArray();
    }
  }

  /** In a SARIF message, brackets make a link and braces a placeholder. A name must do neither. */
  private static void writeText(JsonGenerator json, String field, String text) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField(
        "text", text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0"));
    json.writeEndObject();
  }
}
