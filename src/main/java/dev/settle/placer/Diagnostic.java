package dev.settle.placer;

import dev.settle.tensorflow.usage.Purpose;
import java.util.List;
import java.util.Locale;

/**
 * One finding, which stands for one cause however many nodes that affects.
 *
 * @param message one sentence on what is wrong
 * @param nodes the nodes involved, with {@code call/node} for one in a function body. A refusal
 *     also lists the name in TensorFlow's own message, which may be no node of the main graph.
 * @param cause the chain of facts that leads to the finding
 * @param purpose the most important thing that the affected nodes are run for
 */
public record Diagnostic(
    Severity severity,
    Code code,
    String message,
    List<String> nodes,
    List<Step> cause,
    Fix fix,
    Purpose purpose) {

  /** Copies the lists. */
  public Diagnostic {
    nodes = List.copyOf(nodes);
    cause = List.copyOf(cause);
  }

  /** Makes a finding that concerns a request. */
  public Diagnostic(
      Severity severity, Code code, String message, List<String> nodes, List<Step> cause, Fix fix) {
    this(severity, code, message, nodes, cause, fix, Purpose.REQUEST);
  }

  /** Returns this finding with another fix. */
  public Diagnostic withFix(Fix other) {
    return new Diagnostic(severity, code, message, nodes, cause, other, purpose);
  }

  /** Returns this finding with another severity. */
  public Diagnostic withSeverity(Severity other) {
    return new Diagnostic(other, code, message, nodes, cause, fix, purpose);
  }

  /** Returns this finding with another purpose. */
  public Diagnostic withPurpose(Purpose other) {
    return new Diagnostic(severity, code, message, nodes, cause, fix, other);
  }

  /** Returns this finding with another message. */
  public Diagnostic withMessage(String other) {
    return new Diagnostic(severity, code, other, nodes, cause, fix, purpose);
  }

  /** How much a finding matters, from most to least. */
  public enum Severity {
    /** TensorFlow fails to load the model or to run it. */
    ERROR,
    /** The model runs, but not as it is written, or a part that is never run would fail. */
    WARNING,
    /** The model could be faster. */
    NOTE;

    /** Returns the name as it is printed. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One fact about one node. The text is a whole sentence, which names the node. */
  public record Step(String node, String text) {}

  /**
   * The smallest change that ends a finding.
   *
   * @param text the change in words
   * @param edits the same change as edits, or none if edits to requests and ties cannot cure it
   */
  public record Fix(String text, List<Edit> edits) {
    /** Copies the list. */
    public Fix {
      edits = List.copyOf(edits);
    }

    /** Returns a fix that no edit can carry out. */
    public static Fix advice(String text) {
      return new Fix(text, List.of());
    }
  }

  /** Returns whether the severity is {@code ERROR}. */
  public boolean isError() {
    return severity == Severity.ERROR;
  }
}
