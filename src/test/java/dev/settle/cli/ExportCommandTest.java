package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportCommandTest {
  private static final String EXAMPLES = "../examples/planning/";

  @TempDir Path folder;

  @Test
  void aPlanOfTheProblemIsTheModelsAndScoresOnTheModel() throws IOException {
    String model = EXAMPLES + "lstm --devices cpu=1,gpu=2 --batch 8";
    Path problem = folder.resolve("problem.json");
    Path split = folder.resolve("split.json");
    assertEquals(new Run(0, "", ""), run("export " + model + " -o", problem));
    String options = " --objective max-load --format json";

    Run onProblem = run("plan --iterations 500" + options, problem, "-o", split);

    Run onModel = run("plan --iterations 500 " + model + options);
    assertEquals(beforePlacement(onModel), beforePlacement(onProblem));
    Run score = run("score " + model + options, split);
    assertEquals(0, score.status());
    assertEquals(score, run("score" + options, problem, split));
  }

  /** The model's placement also lists the ops outside the step. */
  private static String beforePlacement(Run run) {
    return run.out().substring(0, run.out().indexOf("\"placement\""));
  }

  @Test
  void aSweepReadsAProblemAndGivesItALinkSpeed() throws IOException {
    settle("export", EXAMPLES + "experts.json", "-o", folder.resolve("problem.json"));
    Files.copy(Path.of(EXAMPLES, "experts.json"), folder.resolve("graph.json"));
    String experiment =
        """
        {"version": 1, "graphs": ["graph.json", "problem.json"], "methods": ["heft"],
         "objectives": ["makespan-link-0.7"]}
        """;
    Path results = folder.resolve("results");

    Run run =
        settle("sweep", Files.writeString(folder.resolve("e.json"), experiment), "-o", results);

    assertEquals(0, run.status(), run.err());
    try (Stream<Path> files = Files.list(results.resolve("splits"))) {
      Path[] splits = files.toArray(Path[]::new);
      assertEquals(2, splits.length);
      assertEquals(Files.readString(splits[0]), Files.readString(splits[1]));
    }
  }

  @Test
  void standardOutputHasTheFileWhichIsAsPrivateAsTheGraph() throws IOException {
    Path graph = Files.copy(Path.of(EXAMPLES, "encoder.json"), folder.resolve("graph.json"));
    Files.setPosixFilePermissions(graph, PosixFilePermissions.fromString("rw-------"));
    Path problem = folder.resolve("problem.json");

    settle("export", graph, "-o", problem);

    assertEquals(Files.readString(problem), settle("export", graph).out());
    assertEquals(Files.getPosixFilePermissions(graph), Files.getPosixFilePermissions(problem));
    assertTrue(settle("export", graph, "-o", graph).err().contains("would change the input"));
  }

  @Test
  void anObjectiveThatTheGraphLacksIsRefusedOnlyWhenItIsAskedFor() throws IOException {
    String text = Files.readString(Path.of(EXAMPLES, "encoder.json"));
    Path graph = Files.writeString(folder.resolve("g.json"), text.replace("maxCPUs", "other"));
    Path problem = folder.resolve("problem.json");

    assertEquals(0, run("export --objective latency", graph, "-o", problem).status());

    String error = run("plan --objective max-load", problem).err();
    assertTrue(error.matches("(?s).*has no problem for max-load: .*has no \"maxCPUs\".*"), error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "version": 1         | "version": 2          | version: is not 1
          settle-problem       | other                 | format: expected "settle-problem"
          "format"             | "formt"               | did you mean "format"?
          "group"              | "gruop"               | tasks[0]: unknown key "gruop"; did you mean "group"?
          "group"              | "colour"              | the keys are name, times,
          [2, 1]               | [2]                   | times: has 1 entry, but the number of devices is 2
          [2, 1]               | [2, -1]               | tasks[0].times[1]: is negative
          [2, 1]               | [2, NaN]              | is not finite
          "name": "b"          | "name": "a"           | duplicate task 'a'
          "name": "gpu"        | "name": "cpu"         | duplicate device 'cpu'
          "unsupported": [1]   | "unsupported": [2]    | there is no device 2; they go from 0 to 1
          "target": 1          | "target": 0           | the graph has a cycle: a -> a
          "target": 1          | "target": "b"         | expected the number of a task
          "source": 0          | "source": 1           | is 1, but task 0 produces tensor 0
          "tensor": 0          | "tensor": 1           | there is no tensor 1
          [{"bandwidth": 2}, n | [{"bandwidth": 3}, n  | a link is the same in both directions
          "bandwidth": 4       | "bandwidth": 0        | a bandwidth of at least 1e-100
          "latency": {"tasks"  | "latncy": {"tasks"    | did you mean "latency"?
          """)
  void aFaultyEditIsNamed(String old, String edit, String message) throws IOException {
    assertTrue(HAND_WRITTEN.contains(old));

    Run run = scoreHandWritten(HAND_WRITTEN.replace(old, edit), "makespan");

    assertEquals(2, run.status());
    assertTrue(run.err().contains(message), run.err());
  }

  private static final String HAND_WRITTEN =
      """
      {"format": "settle-problem", "version": 1, // By hand.
       "devices": [{"name": "cpu", "accelerator": false, "memory": Infinity},
                   {"name": "gpu", "Accelerator": 1, "memory": 9, "host": {"bandwidth": 4}},],
       "links": [[null, {"bandwidth": 2}], [{"bandwidth": 2}, null]],
       "tasks": [{"name": "a", "times": [2, 1], "group": "first"},
                 {"name": "b", "times": [3, 0], "unsupported": [1]}],
       "tensors": [{"producer": 0, "bytes": 8, "memory": 8}],
       "edges": [{"source": 0, "target": 1, "tensor": 0}],
       "otherObjectives": {"latency": {"tasks": [{"size": 10}, {}]}}}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          makespan | "value":8.0,"feasible":true  | "memory":[8.0,8.0]
          max-load | "value":3.0,"feasible":true  | "memory":[0.0,0.0]
          latency  | "value":6.0,"feasible":false | "memory":[0.0,10.0]
          """)
  void aFileByHandMayLeaveMuchOut(String objective, String value, String memory)
      throws IOException {
    Run run = scoreHandWritten("\uFEFF" + HAND_WRITTEN.replace("\n", "\r\n"), objective);

    assertTrue(run.out().contains(value) && run.out().contains(memory), run.toString());
  }

  private Run scoreHandWritten(String text, String objective) throws IOException {
    Path problem = Files.writeString(folder.resolve("problem.json"), text);
    return Run.withInput("[1, 0]", "score", problem, "--objective", objective, "--stream");
  }

  private static Run run(String words, Object... more) {
    return settle(Stream.concat(Arrays.stream(words.split(" ")), Arrays.stream(more)).toArray());
  }
}
