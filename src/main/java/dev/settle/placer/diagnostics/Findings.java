package dev.settle.placer.diagnostics;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.tensorflow.usage.Purpose;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The findings of one placement, as seen from one body. Findings with one cause are merged. */
public final class Findings {
  private record Key(Code code, Object cause) {
    // A record's own methods are slow until the JIT has inlined them, and these run for every node.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && code == that.code && cause.equals(that.cause);
    }

    @Override
    public int hashCode() {
      return 31 * code.hashCode() + cause.hashCode();
    }
  }

  private final Map<Key, DiagnosticBuilder> builders;
  private final Naming naming;
  private final Grading grading;

  /** Starts with no findings, and with the view from the main graph. */
  public Findings(Grading grading) {
    this(new LinkedHashMap<>(), new Naming(""), grading);
  }

  private Findings(Map<Key, DiagnosticBuilder> builders, Naming naming, Grading grading) {
    this.builders = builders;
    this.naming = naming;
    this.grading = grading;
  }

  /** Returns the view from a function that lies at {@code path} below this body. */
  public Findings within(String path) {
    return new Findings(builders, naming.within(path), grading);
  }

  /** Returns a view whose findings are graded in another way. */
  public Findings gradedBy(Grading other) {
    return new Findings(builders, naming, other);
  }

  Naming naming() {
    return naming;
  }

  /** Returns the finding about something that TensorFlow refuses. */
  DiagnosticBuilder refusal(Code code, Object cause) {
    return refusal(code, cause, grading.call());
  }

  private DiagnosticBuilder refusal(Code code, Object cause, Purpose purpose) {
    return finding(code, cause).occurs(grading.ofRefusal(code, purpose), purpose);
  }

  /**
   * Returns the finding about a refusal that TensorFlow blames on a vertex. The names that
   * TensorFlow's message may use are listed too, so that a user can match the two.
   */
  DiagnosticBuilder refusal(Code code, Object cause, Vertex blamed) {
    DiagnosticBuilder finding =
        refusal(code, cause, grading.purpose(code, blamed)).involves(name(blamed));
    if (finding.isBlank()) {
      finding.involves(blamed.name).involves(blamed.debugName());
    }
    return finding;
  }

  /** Returns the finding about something that TensorFlow silently does to a vertex. */
  DiagnosticBuilder warning(Code code, Object cause, Vertex affected) {
    return finding(code, cause)
        .occurs(Severity.WARNING, grading.purpose(code, affected))
        .involves(name(affected));
  }

  private DiagnosticBuilder finding(Code code, Object cause) {
    return builders.computeIfAbsent(new Key(code, cause), unused -> new DiagnosticBuilder(code));
  }

  String name(Vertex vertex) {
    return naming.name(vertex);
  }

  String quote(Vertex vertex) {
    return naming.quote(vertex);
  }

  Step step(Vertex vertex, String predicate) {
    return naming.step(vertex, predicate);
  }

  /** Returns the errors in the order in which TensorFlow meets them, and then the warnings. */
  public List<Diagnostic> finish() {
    return builders.values().stream()
        .map(DiagnosticBuilder::finish)
        .sorted(Comparator.comparing(Diagnostic::severity))
        .toList();
  }
}
