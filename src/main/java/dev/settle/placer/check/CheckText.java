package dev.settle.placer.check;

import dev.settle.io.Plurals;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the checks of one file for a person. */
public final class CheckText {
  private static final int ERRORS_SHOWN = 50;
  private static final int WARNINGS_SHOWN = 20;
  private static final int NOTES_SHOWN = 5;

  private CheckText() {}

  /** Returns the first few findings of each severity, or all of them, and then the totals. */
  public static List<String> lines(List<Check> checks, boolean all, boolean colour) {
    List<Diagnostic> problems = merged(checks, Check::problems);
    List<Copy> copies = checks.stream().flatMap(check -> check.copies().stream()).toList();
    List<Diagnostic> shown =
        all ? merged(checks, Check::diagnostics) : firstOfEach(checks, problems);
    String scope = checks.size() > 1 ? " in " + checks.size() + " meta graphs" : "";
    String totals = Diagnostics.tally(problems) + ", " + CopyTotal.of(copies).describe() + scope;
    return lines(shown, totals, problems.size() + copies.size() - shown.size(), colour);
  }

  /** Does as {@link #lines(List, boolean, boolean)} for findings that are sorted by severity. */
  public static List<String> ofFindings(List<Diagnostic> findings, boolean all, boolean colour) {
    List<Diagnostic> shown = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      findings.stream()
          .filter(finding -> finding.severity() == severity)
          .limit(all ? findings.size() : mostShown(severity))
          .forEach(shown::add);
    }
    return lines(shown, Diagnostics.tally(findings), findings.size() - shown.size(), colour);
  }

  private static int mostShown(Severity severity) {
    return switch (severity) {
      case ERROR -> ERRORS_SHOWN;
      case WARNING -> WARNINGS_SHOWN;
      case NOTE -> NOTES_SHOWN;
    };
  }

  private static List<String> lines(
      List<Diagnostic> shown, String totals, int hidden, boolean colour) {
    List<String> lines = new ArrayList<>();
    for (Diagnostic finding : shown) {
      lines.addAll(Diagnostics.text(finding, colour));
      lines.add("");
    }
    lines.add(totals + ".");
    if (hidden > 0) {
      lines.add("Add --all or --format json for " + Plurals.count(hidden, "more finding") + ".");
    }
    return lines;
  }

  private static List<Diagnostic> merged(
      List<Check> checks, Function<Check, List<Diagnostic>> chosen) {
    return Finding.of(checks, chosen).stream().map(Finding::diagnostic).toList();
  }

  private static List<Diagnostic> firstOfEach(List<Check> checks, List<Diagnostic> problems) {
    return Stream.of(
            problems.stream().filter(Diagnostic::isError).limit(ERRORS_SHOWN),
            problems.stream().filter(finding -> !finding.isError()).limit(WARNINGS_SHOWN),
            merged(checks, check -> check.notes(NOTES_SHOWN)).stream().limit(NOTES_SHOWN))
        .flatMap(findings -> findings)
        .sorted(Finding.ORDER)
        .toList();
  }
}
