package dev.settle.placer;

import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The findings of one placement, as seen from one body. Findings with one cause are merged. */
final class Findings {
  private record Key(Code code, Object cause) {}

  private final Map<Key, Draft> drafts;
  private final Naming naming;
  private final Severity refusals;

  Findings() {
    this(new LinkedHashMap<>(), new Naming(""), Severity.ERROR);
  }

  private Findings(Map<Key, Draft> drafts, Naming naming, Severity refusals) {
    this.drafts = drafts;
    this.naming = naming;
    this.refusals = refusals;
  }

  /** Returns the view from a function that lies at {@code path} below this body. */
  Findings within(String path) {
    return new Findings(drafts, naming.within(path), refusals);
  }

  /** Returns a view in which whatever TensorFlow refuses has that severity. */
  Findings refusingAs(Severity severity) {
    return new Findings(drafts, naming, severity);
  }

  Naming naming() {
    return naming;
  }

  /** Returns the draft about something that TensorFlow refuses. */
  Draft refusal(Code code, Object cause) {
    Draft draft = draft(refusals, code, cause);
    if (refusals == Severity.ERROR) {
      draft.escalate();
    }
    return draft;
  }

  /**
   * Returns the draft about a refusal that TensorFlow blames on a vertex. The names that
   * TensorFlow's message may use are listed too, so that a user can match the two.
   */
  Draft refusal(Code code, Object cause, Vertex blamed) {
    Draft draft = refusal(code, cause).involves(name(blamed));
    if (draft.isBlank()) {
      draft.involves(blamed.name).involves(blamed.debugName());
    }
    return draft;
  }

  /** Returns the draft about something that TensorFlow silently does to a vertex. */
  Draft warning(Code code, Object cause, Vertex affected) {
    return draft(Severity.WARNING, code, cause).involves(name(affected));
  }

  private Draft draft(Severity severity, Code code, Object cause) {
    return drafts.computeIfAbsent(new Key(code, cause), unused -> new Draft(severity, code));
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
  List<Diagnostic> finish() {
    return drafts.values().stream()
        .map(Draft::finish)
        .sorted(Comparator.comparing(Diagnostic::severity))
        .toList();
  }
}
