package dev.settle.placer.check;

import dev.settle.placer.Diagnostic;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.usage.Purpose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A diagnostic, with the check of the meta graph that it is about. */
record Finding(Check check, Diagnostic diagnostic) {
  static final Comparator<Purpose> PURPOSES =
      Comparator.comparing(Purpose::isCheckpoint).thenComparing(Comparator.naturalOrder());

  /**
   * Errors come first, as they keep any request from running. Among them, and among the rest, what
   * concerns a request comes first, and what concerns only checkpoints last.
   */
  static final Comparator<Diagnostic> ORDER =
      Comparator.comparing((Diagnostic finding) -> !finding.isError())
          .thenComparing(Diagnostic::purpose, PURPOSES)
          .thenComparing(Diagnostic::severity);

  /** Returns the chosen diagnostics of all checks, in {@link #ORDER}. */
  static List<Finding> of(List<Check> checks, Function<Check, List<Diagnostic>> chosen) {
    return checks.stream()
        .flatMap(check -> chosen.apply(check).stream().map(one -> new Finding(check, one)))
        .sorted(Comparator.comparing(Finding::diagnostic, ORDER))
        .toList();
  }

  /** Returns the meta graph that was checked, if the file has several. */
  static Optional<MetaGraph> oneOfSeveral(Check check) {
    Model model = check.placement().model();
    return model.metaGraph().filter(unused -> model.metaGraphs().size() > 1);
  }

  /** Returns a diagnostic with its meta graph and what it concerns in its message. */
  static Diagnostic marked(Check check, Diagnostic finding) {
    String where =
        oneOfSeveral(check).map(meta -> " This is in the meta graph '" + meta + "'.").orElse("");
    return finding.withMessage(finding.message() + concern(finding) + where);
  }

  private static String concern(Diagnostic finding) {
    String effect = finding.isError() ? ", but keeps the model from being used." : ".";
    return switch (finding.purpose()) {
      case REQUEST, SPARE -> "";
      case INITIALIZING -> " This concerns only loading" + effect;
      case RESTORING -> " This concerns only restoring" + effect;
      case SAVING -> " This concerns only saving" + effect;
      case UNUSED -> " This concerns nothing that is run" + effect;
    };
  }
}
