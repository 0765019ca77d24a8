package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands and finished splits as the methods of {@code plan} and {@code sweep}. */
class ExternalMethodsTest {
  /** On the fast device, which halves the graph's 50 units of work. */
  private static final String ALL_FAST = "echo [0,0,0,0,0,0,0,0]";

  private static final String TASKS =
      "['route', 'expert0', 'expert1', 'expert2', 'expert3', 'expert4', 'expert5', 'combine']";

  @TempDir Path folder;

  @BeforeEach
  void copyGraph() throws IOException {
    Files.copy(Corpus.example("planning/experts.json"), folder.resolve("g.json"));
  }

  @Test
  void theExampleInPythonRunsInItsExperiment() throws Exception {
    assumeTrue(new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0);
    Path experiment = Corpus.example("planning/python-experiment.json");
    Run.settle("sweep", experiment, "-o", folder.resolve("out"));

    List<Map<String, String>> own =
        rows().stream().filter(row -> row.get("method").equals("stages")).toList();
    assertEquals(4, own.size());
    own.forEach(row -> assertEquals("ok", row.get("status"), row.get("message")));
    assertTrue(Double.parseDouble(own.get(0).get("gap")) < 0.5);
  }

  @Test
  void planScoresTheAnswerAndShowsTheProgress() {
    Run run = plan("exec:echo thinking >&2; " + ALL_FAST);
    assertEquals(0, run.status());
    assertTrue(run.out().contains("makespan: 25 "), run.out());
    assertEquals("thinking\n", run.err());
  }

  @Test
  void aCommandCanScoreItsProblem() throws IOException {
    Path scores = folder.resolve("scores");
    String score = "\"$SETTLE\" score \"$SETTLE_PROBLEM\" --objective $SETTLE_OBJECTIVE --stream";
    Run run = plan("exec:%s | %s >'%s' && %s".formatted(ALL_FAST, score, scores, ALL_FAST));
    assertEquals(0, run.status(), run.err());
    assertEquals(25, new ObjectMapper().readTree(scores.toFile()).get("value").asDouble());
  }

  @Test
  void planSaysWhyItHasNone() {
    Run hung = plan("exec:sleep 300", "--exec-timeout", "50ms");
    assertEquals(1, hung.status());
    assertTrue(hung.err().contains("timed out"), hung.err());
    assertEquals(1, plan("exec:echo '{\"processors\": []}'").status());
    assertEquals(2, plan("exec: ").status());
    assertEquals(2, plan("heft", "--exec-timeout", "1s").status());
  }

  @Test
  void aSweepNamesTheCommandsThatItRuns() throws IOException {
    Run run =
        Run.settle("sweep", grid("['g.json']", "'exec:touch ran'"), "-o", folder.resolve("out"));
    assertEquals(0, run.status());
    assertTrue(run.err().contains("runs the command: touch ran"), run.err());
    assertTrue(Files.exists(folder.resolve("ran")));
  }

  @Test
  void aFailingCommandIsARowAndAGraphsNameIsNoCode() throws IOException {
    String name = "$(touch ran);`touch ran`.json";
    Files.move(folder.resolve("g.json"), folder.resolve(name));
    sweep(
        "['" + name + "']",
        """
        'exec:echo oops >&2; exit 4', {'name': 'slow', 'exec': 'sleep 300', 'timeout': '50ms'},
        {'name': 'good', 'exec': '%s'}"""
            .formatted(ALL_FAST));

    assertEquals(List.of("exec:echo oops >&2; exit 4", "slow", "good"), column("method"));
    assertEquals(List.of("failed", "failed", "ok"), column("status"));
    assertTrue(column("message").get(0).endsWith("status 4; its standard error ends: oops"));
    assertFalse(Files.exists(folder.resolve("ran")));
  }

  @Test
  void aCommandIsRunAgainOnlyIfItOrItsFilesChange() throws IOException {
    String method = "{'name': 'mine', 'exec': 'sh my.sh calls%s', 'files': ['weights']}";
    Files.writeString(folder.resolve("my.sh"), "echo >>$1; " + ALL_FAST);
    Files.writeString(folder.resolve("weights"), "1");
    assertEquals(1, callsAfter(method.formatted("")));
    assertEquals(1, callsAfter(method.formatted("")));
    assertEquals(2, callsAfter(method.formatted(" --fast")));
    Files.writeString(folder.resolve("weights"), "2");
    assertEquals(3, callsAfter(method.formatted("")));
    Files.writeString(folder.resolve("my.sh"), "echo >>$1; " + ALL_FAST.replace('0', '1'));
    assertEquals(4, callsAfter(method.formatted("")));
    assertEquals(List.of("50.0"), column("value"));
  }

  @Test
  void aFolderOfSplitsIsScoredAndFollowed() throws IOException {
    Files.copy(folder.resolve("g.json"), folder.resolve("g_big.json"));
    String graphs = "['g.json', 'g_big.json']";
    split("g_big.json", TASKS);
    sweep(graphs, "'splits:done'");
    assertEquals(List.of("", "25.0"), column("value"));
    assertEquals("no split: done has neither g.json nor g_WORD.json", column("message").get(0));

    split("g_expert.json", TASKS);
    split("g_big.json", "[], " + TASKS);
    sweep(graphs, "'splits:done'");
    assertEquals(List.of("25.0", "50.0"), column("value"));

    split("g.rival.json", TASKS);
    sweep(graphs, "'splits:done'");
    assertTrue(column("message").get(0).startsWith("several splits"));
  }

  @Test
  void aPatternFindsASplitForEachRun() throws IOException {
    split("g.makespan.0.json", TASKS);
    split("first.json", "['route']");
    split("bad.json", "['nobody']");
    sweep(
        "[{'name': 'first', 'file': 'g.json'}]",
        """
        'splits:done/{graph}.{objective}.{seed}.json', {'splits': 'done/{name}{cluster}.json'},
        {'name': 'listed', 'splits': {'first': 'done/bad.json'}}, 'splits:done/{seed}.json'""");

    assertEquals(List.of("ok", "infeasible", "failed", "failed"), column("status"));
    assertTrue(column("message").get(2).contains("unknown node 'nobody'"));
    assertEquals("no split: done/0.json does not exist", column("message").get(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {'name': 'a'}                             => needs either
          {'exec': 'true', 'splits': 'done'}        => needs either
          {'exec': 'true', 'timeOut': 1}            => unknown key
          {'exec': 'true', 'files': ['absent']}     => does not exist
          {'name': 'heft', 'exec': 'true'}, 'heft'  => listed twice
          {'name': ' ', 'exec': 'true'}             => is empty
          'exec:'                                   => needs a command
          'splits:'                                 => needs a folder
          'splits:{grpah}.json'                     => unknown placeholder {grpah}
          {'name': 'a', 'splits': {'h.json': 'x'}}  => unknown key
          """)
  void aBadEntryStopsTheSweep(String methods, String cause) throws IOException {
    Run run = sweep("['g.json']", methods);
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }

  private Run plan(String method, String... more) {
    Stream<Object> fixed =
        Stream.of(
            "plan",
            folder.resolve("g.json"),
            "--objective=makespan",
            "--iterations=1",
            "--method",
            method);
    return Run.settle(Stream.concat(fixed, Stream.of(more)).toArray());
  }

  private void split(String name, String processors) throws IOException {
    Path file = Files.createDirectories(folder.resolve("done")).resolve(name);
    Files.writeString(file, "{'processors': [%s]}".formatted(processors).replace('\'', '"'));
  }

  private int callsAfter(String method) throws IOException {
    sweep("['g.json']", method);
    return Files.readAllLines(folder.resolve("calls")).size();
  }

  private Path grid(String graphs, String methods) throws IOException {
    String grid =
        "{'version': 1, 'graphs': %s, 'objectives': ['makespan'], 'methods': [%s], 'iterations': 1}";
    return Files.writeString(
        folder.resolve("grid.json"), grid.formatted(graphs, methods).replace('\'', '"'));
  }

  private Run sweep(String graphs, String methods) throws IOException {
    return Run.settle("sweep", grid(graphs, methods), "-o", folder.resolve("out"));
  }

  private List<String> column(String name) throws IOException {
    return rows().stream().map(row -> row.get(name)).toList();
  }

  private List<Map<String, String>> rows() throws IOException {
    return SweepResults.rows(folder.resolve("out"));
  }
}
