package dev.settle.placer.check;

import dev.settle.io.Escapes;
import dev.settle.placer.Diagnostic;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes findings as rows: severity, code, node, place, source line, message and fix. */
public final class CheckTsv {
  private static final String NONE = "-";

  private CheckTsv() {}

  /** Returns a row for each finding of the checks of one file. */
  public static List<String> rows(List<Check> checks) {
    return Sarif.resultsOf(checks).stream()
        .map(one -> row(one.finding(), one.places().apply(Sarif.subject(one.finding()))))
        .toList();
  }

  /** Returns the row of a finding that is at {@code place}. */
  public static String row(Diagnostic finding, Sarif.Place place) {
    String subject = Sarif.subject(finding);
    return Stream.of(
            finding.severity().id(),
            finding.code().id(),
            subject.isEmpty() ? NONE : subject,
            place.position().map(Object::toString).orElse(NONE),
            place.source().map(Object::toString).orElse(NONE),
            finding.message(),
            finding.fix().text())
        .map(Escapes::tsv)
        .collect(Collectors.joining("\t"));
  }
}
