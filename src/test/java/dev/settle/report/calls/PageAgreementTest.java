package dev.settle.report.calls;

import static org.junit.jupiter.api.Assertions.assertAll;

import dev.settle.Corpus;
import dev.settle.report.Browser;
import dev.settle.report.calls.PageComparison.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The page of a placed model says what {@code place}, {@code check} and {@code jit} say. Of the
 * corpus it takes a sample, or with {@code -Dsettle.pages=all} every case.
 */
class PageAgreementTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static final boolean IS_COMPLETE = "all".equals(System.getProperty("settle.pages"));
  private static final int MOST_PANELS = 12;
  private static final int MOST_PANELS_IN_CORPUS = 3;
  private static final int STRIDE = 53;
  private static final int LARGEST_IN_SAMPLE = 100_000;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          report/repeated-calls.pbtxt | cpu=1,gpu=2 | false
          report/nested-calls.pbtxt | cpu=1,gpu=2 | true
          placer/cases/rules/call_recursive.pbtxt | cpu=1,gpu=1 | false
          placer/cases/rules/call_body_conflicts_with_argument.pbtxt | cpu=1,gpu=2 | false
          reports/embedding-gradient-across-jobs.pbtxt | ps:2:cpu=1;worker:2:cpu=1 | false
          reports/int32-round-trip.pbtxt | cpu=1,gpu=1 | false
          savedmodels/control_flow | cpu=1,gpu=1 | true
          """)
  void onFixtures(String model, String devices, boolean soft) throws IOException {
    Case input = new Case(Corpus.fixture(model), devices, soft);
    new PageComparison(input, new TreeMap<>()).compare(browser, folder, MOST_PANELS);
  }

  @Test
  void onTheCorpus() throws IOException {
    List<Case> cases = new ArrayList<>(sample(placerCases(), STRIDE));
    cases.addAll(sample(casesIn("reports"), 3));
    cases.addAll(sample(casesIn("public-models"), 5));
    Map<String, Long> tally = new TreeMap<>();
    assertAll(cases.stream().map(input -> () -> compare(input, tally)));
    System.out.println("Compared with the commands: " + tally);
  }

  private void compare(Case input, Map<String, Long> tally) {

    assertAll(
        input.toString(),
        () -> new PageComparison(input, tally).compare(browser, folder, MOST_PANELS_IN_CORPUS));
  }

  private static List<Case> sample(List<Case> cases, int stride) {
    if (IS_COMPLETE) {
      return cases;
    }
    return IntStream.range(0, cases.size())
        .filter(i -> i % stride == 0)
        .mapToObj(cases::get)
        .filter(input -> input.model().toFile().length() < LARGEST_IN_SAMPLE)
        .toList();
  }

  private static List<Case> placerCases() throws IOException {
    Path index = Corpus.path("placer/cases/index.tsv");
    return Files.readAllLines(index).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split("\t", -1))
        .map(
            row ->
                new Case(
                    index.resolveSibling(row[0]),
                    index.resolveSibling(row[1]).toString(),
                    row[2].equals("on")))
        .toList();
  }

  /** Returns each model in a folder of the corpus, on CPUs alone and softly with GPUs. */
  private static List<Case> casesIn(String name) throws IOException {
    try (Stream<Path> files = Files.walk(Corpus.path(name))) {
      return files
          .filter(
              file ->
                  file.toString().matches(".*\\.(pb|pbtxt|meta)")
                      && !file.endsWith("fingerprint.pb"))
          .sorted()
          .flatMap(
              file ->
                  Stream.of(new Case(file, "cpu=2", false), new Case(file, "cpu=1,gpu=2", true)))
          .toList();
    }
  }
}
