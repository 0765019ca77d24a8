package dev.settle.placer;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.Escapes;
import dev.settle.io.Plurals;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes findings for a person and for a program. */
public final class Diagnostics {
  private static final int NODES_SHOWN = 6;

  private Diagnostics() {}

  /** Returns the lines that tell a person of one finding. They are safe on a terminal. */
  public static List<String> text(Diagnostic finding, boolean colour) {
    String label = finding.severity().id() + "[" + finding.code().id() + "]";
    List<String> lines = new ArrayList<>();
    lines.add(finding.message());
    for (Step step : finding.cause()) {
      lines.add("  - " + step.text());
    }
    if (finding.nodes().stream().anyMatch(node -> !isExplained(node, finding))) {
      lines.add("  nodes: " + abridged(finding.nodes()));
    }
    lines.add("  fix: " + finding.fix().text());
    lines.replaceAll(Escapes::terminal);
    lines.set(0, (colour ? coloured(label, finding.severity()) : label) + ": " + lines.get(0));
    return lines;
  }

  /** TensorFlow names a node of a function without the calls that lead to it. */
  private static boolean isExplained(String node, Diagnostic finding) {
    return finding.cause().stream()
        .anyMatch(step -> step.node().equals(node) || step.node().endsWith("/" + node));
  }

  /** Returns the counts by severity, such as {@code 1 error, 2 warnings}. */
  public static String tally(List<Diagnostic> findings) {
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count = findings.stream().filter(finding -> finding.severity() == severity).count();
      if (count > 0 || severity != Severity.NOTE) {
        counts.add(Plurals.count(count, severity.id()));
      }
    }
    return String.join(", ", counts);
  }

  /** Joins the first few items with commas, and counts the rest. */
  public static String abridged(List<String> items) {
    int shown = Math.min(items.size(), NODES_SHOWN);
    String rest = shown == items.size() ? "" : " and " + (items.size() - shown) + " more";
    return String.join(", ", items.subList(0, shown)) + rest;
  }

  /** Writes the field {@code diagnostics} into the object that {@code json} has open. */
  public static void writeJson(List<Diagnostic> findings, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("diagnostics");
    for (Diagnostic finding : findings) {
      json.writeStartObject();
      writeFields(finding, json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Writes the fields of one finding into the open object. */
  public static void writeFields(Diagnostic finding, JsonGenerator json) throws IOException {
    json.writeStringField("severity", finding.severity().id());
    json.writeStringField("code", finding.code().id());
    json.writeStringField("message", finding.message());
    json.writeStringField("concerns", finding.purpose().id());
    json.writeFieldName("nodes");
    json.writeArray(finding.nodes().toArray(new String[0]), 0, finding.nodes().size());
    writeSteps("cause", finding.cause(), json);
    json.writeObjectFieldStart("fix");
    json.writeStringField("text", finding.fix().text());
    writeEdits(finding.fix().edits(), json);
    json.writeEndObject();
  }

  /** Writes a chain of steps as a field of the open object. */
  public static void writeSteps(String field, List<Step> steps, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (Step step : steps) {
      json.writeStartObject();
      json.writeStringField("node", step.node());
      json.writeStringField("text", step.text());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Writes the field {@code edits} into the open object. */
  public static void writeEdits(List<Edit> edits, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("edits");
    for (Edit edit : edits) {
      writeEdit(edit, Optional.empty(), json);
    }
    json.writeEndArray();
  }

  /** Writes one edit as an object. A change of device also gives the former one, if it is known. */
  public static void writeEdit(Edit edit, Optional<String> formerDevice, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    if (!edit.function().isEmpty()) {
      json.writeStringField("function", edit.function());
    }
    json.writeStringField(
        edit instanceof Edit.SetObjectDevice ? "savedObject" : "node", edit.node());
    if (edit instanceof Edit.SetDevice set) {
      writeDevices(formerDevice, set.device(), json);
    } else if (edit instanceof Edit.SetObjectDevice set) {
      writeDevices(formerDevice, set.device(), json);
    } else if (edit instanceof Edit.DropColocation drop) {
      json.writeStringField("dropColocation", drop.target());
    }
    json.writeEndObject();
  }

  private static void writeDevices(Optional<String> former, String device, JsonGenerator json)
      throws IOException {
    if (former.isPresent()) {
      json.writeStringField("was", former.get());
    }
    json.writeStringField("setDevice", device);
  }

  private static String coloured(String text, Severity severity) {
    int ansiColour =
        switch (severity) {
          case ERROR -> 31;
          case WARNING -> 33;
          case NOTE -> 36;
        };
    return "\u001b[1;" + ansiColour + "m" + text + "\u001b[0m";
  }
}
