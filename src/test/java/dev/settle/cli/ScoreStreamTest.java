package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScoreStreamTest {
  private static final String BRANCHES = "../examples/planning/branches.json";
  private static final String ENCODER = "../examples/planning/encoder.json";
  private static final String GOOD = "[0, 1, 2, 0, 1, 2, 2, 1]";
  private static final String ANSWER =
      """
      {"version":1,"value":30.0,"feasible":true,"violations":[],"loads":[11.0,12.0,15.0],\
      "memory":[0.0,0.0,0.0],"finish":[11.0,30.0,25.0]}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        GOOD,
        "\uFEFF[0,1,2,0,1,2,2,1]\r\n\r\n",
        "\t[ 0.0 ,  1, 2, 0, 1, 2, 2, 1e0, ] ",
        "{\"devices\": " + GOOD + "}",
        "{\"devices\": " + GOOD + ", \"order\": [0, 3, 2, 1, 5, 6, 4, 7]}",
        "{\"order\": null, \"id\": 7, \"Devices\": " + GOOD + "}",
        "{\"processors\": [[1, 4], [2, 5, 8], [3, 6, 7]]}"
      })
  void everyFormOfAPlacementHasTheSameAnswerOnALineAndInAFile(String line) throws IOException {
    assertEquals(new Run(0, ANSWER, ""), stream(line));

    Path file = Files.writeString(folder.resolve("split.json"), line);
    Run run = Run.settle("score", BRANCHES, file, "--objective", "makespan");
    assertTrue(run.out().contains("makespan: 30 "), run.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [0, 1]                         | line 3: has 2 entries, but the number of tasks is 8
          [0,1,2,0,1,2,2,1,0]            | has 9 entries
          [0,1,2,0,1,2,2,3]              | line 3: [7]: there is no device 3; they go from 0 to 2
          [0,1,2,0,1,2,2,-1]             | there is no device -1
          [0,1,2,0,1,2,2,4294967297]     | there is no device 4294967297
          [0,1,2,0,1,2,2,0.5]            | expected the number of a device, but found 0.5
          [0,1,2,0,1,2,2,NaN]            | expected the number of a device
          [0,1,2,0,1,2,2,01]             | malformed JSON
          [0,1,2,0,1,2,2,1               | malformed JSON
          [0,1,2,0,1,2,2,1] [0]          | malformed JSON
          7                              | expected a list of devices, or an object
          {"device": []}                 | did you mean "devices"?
          {"processors": [[9]]}          | unknown node 9
          {"devices": [0,1,2,0,1,2,2,1], "oder": []} | did you mean "order"?
          {"devices": [0,1,2,0,1,2,2,1], "order": [0,0,1,2,3,4,5,6]} | order[1]: lists task 0 a second time
          """)
  void aBadLineGetsAnErrorAndTheStreamGoesOn(String line, String message) throws IOException {
    Run run = stream(GOOD + "\n\n" + line + "\n" + GOOD);

    List<String> answers = run.out().lines().toList();
    String error = json(answers.get(1)).get("error").asText();
    assertTrue(error.contains(message), error);
    assertEquals(List.of(ANSWER.strip(), answers.get(1), ANSWER.strip()), answers);
    assertEquals("settle: 1 of 3 lines held no placement\n", run.err());
    assertEquals(2, run.status());
  }

  @Test
  void anInfeasiblePlacementIsAnAnswerWithACountForEachRule() throws IOException {
    Run run = stream("{\"processors\": [[1, 1, 1]]}", "--task-times");

    JsonNode answer = json(run.out());
    assertEquals(0, run.status());
    assertEquals("[unplaced, duplicate]", answer.findValuesAsText("code").toString());
    assertEquals(List.of("7", "2"), answer.findValuesAsText("count"));
    assertTrue(answer.get("value").isNull() && answer.get("taskFinish").isNull());
  }

  @Test
  void tasksFinishInTheOrderThatIsGiven() throws IOException {
    String line = "{\"devices\": [0,0,0,0,0,0,0,0], \"order\": [0, 3, 2, 1, 6, 5, 4, 7]}";

    JsonNode answer = json(stream(line, "--task-times").out());

    assertEquals("[4.0,32.0,20.0,11.0,55.0,45.0,40.0,61.0]", answer.get("taskFinish").toString());
  }

  @Test
  void itStopsReadingWhenNobodyReadsItsAnswers() throws IOException {
    byte[] lines = String.join("\n", Collections.nCopies(10_000, GOOD)).getBytes(UTF_8);
    InputStream in = new ByteArrayInputStream(lines);
    StringWriter err = new StringWriter();
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      PrintWriter out = Main.writer(new StandardOutput(Channels.newOutputStream(sink)));
      Console console = new Console(in, out, new PrintWriter(err), false, false);

      assertEquals(0, Main.run(console, "score", BRANCHES, "--objective", "latency", "--stream"));
    }
    assertEquals("", err.toString());
    assertTrue(in.available() > lines.length / 2);
  }

  @Test
  void itTakesEitherASplitOrAStream() {
    assertTrue(stream(GOOD, "split.json").err().contains("leave out split.json"));
    assertTrue(stream(GOOD, "--format=text").err().contains("answers in JSON"));
    assertTrue(
        Run.settle("score", BRANCHES, "--objective", "latency").err().contains("needs a SPLIT"));
  }

  /** The learner works in lockstep with a real process, so an answer held back would hang it. */
  @Test
  @Timeout(300)
  void theExampleLearnerImproves() throws IOException {
    Path log = folder.resolve("log");
    String method =
        "exec:python3 ../examples/planning/learn.py \"$SETTLE_PROBLEM\" --rounds 25 2>'"
            + log
            + "'";

    Run run =
        Run.settle(
            "plan",
            ENCODER,
            "--objective=max-load",
            "--iterations=1",
            "--format=json",
            "--method",
            method);

    List<String> rounds = Files.readAllLines(log);
    assertEquals(0, run.status(), run.err() + rounds);
    double first = Double.parseDouble(rounds.get(0).split("[ ,]", -1)[3]);
    assertTrue(json(run.out()).get("value").asDouble() < 0.85 * first, rounds.toString());
  }

  private static Run stream(String input, String... options) {
    String words =
        "score " + BRANCHES + " --objective makespan --stream " + String.join(" ", options);
    return Run.withInput(input, (Object[]) words.split(" "));
  }

  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }
}
