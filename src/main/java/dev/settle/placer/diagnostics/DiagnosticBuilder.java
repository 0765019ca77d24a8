package dev.settle.placer.diagnostics;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Edit;
import dev.settle.tensorflow.usage.Purpose;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A finding that still collects nodes and edits. Its text is written once, for the first node that
 * the cause affects, so each further node takes constant time.
 */
final class DiagnosticBuilder {
  private final Code code;
  private final Set<String> nodes = new LinkedHashSet<>();
  private final Set<Step> cause = new LinkedHashSet<>();
  private final Set<Edit> edits = new LinkedHashSet<>();
  private Severity severity = Severity.WARNING;
  private Purpose purpose = Purpose.SPARE;
  private String message = "";
  private String advice = "";

  DiagnosticBuilder(Code code) {
    this.code = code;
  }

  /** Makes a sentence of a clause. */
  static String sentence(String clause) {
    return Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
  }

  /** Puts into words the edit that sets a node's device, or clears it. */
  static String adviceToAsk(String node, String device) {
    return device.isEmpty()
        ? "Clear the device of " + node + "."
        : "Set the device of " + node + " to " + device + ".";
  }

  /** Returns whether the words are yet to be written. */
  boolean isBlank() {
    return message.isEmpty();
  }

  /** Takes in one more occurrence. The gravest and the most important stand for all. */
  DiagnosticBuilder occurs(Severity grade, Purpose concern) {
    severity = grade.compareTo(severity) < 0 ? grade : severity;
    purpose = purpose.or(concern);
    return this;
  }

  DiagnosticBuilder says(String sentence) {
    message = sentence;
    return this;
  }

  DiagnosticBuilder because(Step step) {
    cause.add(step);
    return involves(step.node());
  }

  DiagnosticBuilder because(List<Step> steps) {
    steps.forEach(this::because);
    return this;
  }

  DiagnosticBuilder advises(String sentence) {
    advice = sentence;
    return this;
  }

  void advisesOnce(Supplier<String> sentence) {
    if (advice.isEmpty()) {
      advice = sentence.get();
    }
  }

  DiagnosticBuilder involves(String node) {
    nodes.add(node);
    return this;
  }

  DiagnosticBuilder edits(Edit edit) {
    edits.add(edit);
    return this;
  }

  Diagnostic finish() {
    String others = edits.size() < 2 ? "" : " That makes " + edits.size() + " edits in all.";
    Fix fix = new Fix(advice + others, List.copyOf(edits));
    return new Diagnostic(
        severity, code, message, List.copyOf(nodes), List.copyOf(cause), fix, purpose);
  }
}
