package dev.settle.placer.check;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostics;
import dev.settle.tensorflow.TensorSizes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes a check for a person. */
public final class CheckText {
  private static final int ERRORS_SHOWN = 50;
  private static final int WARNINGS_SHOWN = 20;
  private static final int NOTES_SHOWN = 5;

  private CheckText() {}

  /** Returns the first few findings of each severity, or all of them, and then the totals. */
  public static List<String> lines(Check check, boolean all, boolean colour) {
    List<Diagnostic> shown = all ? check.diagnostics() : firstOfEach(check);
    List<String> lines = new ArrayList<>();
    for (Diagnostic finding : shown) {
      lines.addAll(Diagnostics.text(finding, colour));
      lines.add("");
    }
    lines.add(Diagnostics.tally(check.problems()) + ", " + copies(check.copies()) + ".");
    int hidden = check.problems().size() + check.copies().size() - shown.size();
    if (hidden > 0) {
      lines.add(
          "Add --all or --format json for " + Diagnostics.count(hidden, "more finding") + ".");
    }
    return lines;
  }

  private static List<Diagnostic> firstOfEach(Check check) {
    return Stream.of(
            check.problems().stream().filter(Diagnostic::isError).limit(ERRORS_SHOWN),
            check.problems().stream().filter(finding -> !finding.isError()).limit(WARNINGS_SHOWN),
            check.copies().stream().limit(NOTES_SHOWN).map(Copy::note))
        .flatMap(findings -> findings)
        .toList();
  }

  private static String copies(List<Copy> copies) {
    if (copies.isEmpty()) {
      return "no copies";
    }
    long unknown = copies.stream().filter(copy -> copy.bytes().isEmpty()).count();
    String count = copies.size() + (copies.size() == 1 ? " copy" : " copies");
    if (unknown == copies.size()) {
      return count + " of unknown size";
    }
    // A sum of doubles cannot overflow, and the figure is rounded anyway.
    long bytes = (long) copies.stream().mapToDouble(copy -> copy.bytes().orElse(0)).sum();
    String rest = unknown == 0 ? "" : ", and " + unknown + " of unknown size";
    return count + " (" + TensorSizes.describe(bytes) + rest + ")";
  }
}
