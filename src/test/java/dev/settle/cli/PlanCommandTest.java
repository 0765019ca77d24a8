package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCommandTest {
  private static final Path ENCODER = Corpus.example("planning/encoder.json");
  private static final Path BRANCHES = Corpus.example("planning/branches.json");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "encoder, max-load",
    "encoder, max-load-ordered",
    "encoder, latency",
    "encoder, makespan",
    "branches, makespan",
    "experts, makespan",
    "experts, makespan-link-1e6"
  })
  void theWrittenSplitHasThePrintedValue(String name, String objective) throws IOException {
    Path graph = Corpus.example("planning/" + name + ".json");
    Path split = folder.resolve("split.json");
    JsonNode plan = json(plan(graph, objective, "-o", split, "--format", "json"));
    JsonNode score =
        json(Run.settle("score", graph, split, "--objective", objective, "--format", "json"));
    assertEquals(plan.get("value"), score.get("value"));
    assertTrue(plan.get("lowerBound").asDouble() <= plan.get("value").asDouble());
    int listed =
        new ObjectMapper()
            .readTree(split.toFile()).findValues("nodes").stream().mapToInt(JsonNode::size).sum();
    assertEquals(plan.get("placement").size(), listed);
  }

  @Test
  void anInfeasiblePlanIsSaidToBeUnwrittenOnlyIfAFileWasAskedFor() {
    Path split = folder.resolve("split.json");
    Run shown = plan(BRANCHES, "latency", "--method", "heft");
    Run saved = plan(BRANCHES, "latency", "--method", "heft", "-o", split);
    assertTrue(shown.err().startsWith("settle: the plan is infeasible: "), shown.err());
    assertTrue(saved.err().startsWith("settle: the plan is infeasible, so it is not written: "));
    assertFalse(Files.exists(split));
  }

  @ParameterizedTest
  @ValueSource(strings = {"heft", "auto"})
  void aProvenOptimumIsShownWithoutItsMarginForRounding(String method) {
    String text = plan(BRANCHES, "latency", "--method", method).out();
    assertTrue(text.contains("\nlower bound: 59\n"), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"max-load", "latency", "makespan"})
  void aSeedGivesOnePlanOnAnyNumberOfCores(String objective) {
    Run one = plan(ENCODER, objective, "--seed", 7, "--threads", 1, "--format", "tsv");
    assertEquals(43, one.out().lines().count());
    assertEquals(one, plan(ENCODER, objective, "--seed", 7, "--threads", 3, "--format", "tsv"));
  }

  @Test
  void anotherSeedGivesAnotherRandomPlan() {
    assertNotEquals(
        plan(ENCODER, "max-load", "--method", "random", "--seed", 1),
        plan(ENCODER, "max-load", "--method", "random", "--seed", 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"max-load", "max-load-ordered", "latency", "makespan"})
  void theSearchImprovesOnItsStart(String objective) throws IOException {
    JsonNode greedy = json(plan(ENCODER, objective, "--method", "greedy", "--format", "json"));
    JsonNode search = json(plan(ENCODER, objective, "--method", "search", "--format", "json"));
    assertTrue(search.get("value").asDouble() < greedy.get("value").asDouble());
  }

  @Test
  void statsGiveTheTimeOfTheMethodApartFromThatOfTheBound() throws IOException {
    JsonNode stats = new ObjectMapper().readTree(plan(BRANCHES, "makespan", "--stats").err());
    double method = stats.get("methodMs").asDouble();
    double bound = stats.get("boundMs").asDouble();
    assertTrue(
        method > 0 && bound > 0 && method + bound <= stats.get("solveMs").asDouble() + 0.02,
        stats.toString());
  }

  @Test
  void evenTheShortestTimeGivesAPlan() {
    Run run = Run.settle("plan", ENCODER, "--objective", "max-load", "--time-limit", "1ms");
    assertEquals(0, run.status(), run.toString());
    assertTrue(run.out().contains("a prediction of the cost model"));
  }

  @Test
  void theTraceHasEachTaskAndEndsAtTheMakespan() throws IOException {
    Path trace = folder.resolve("trace.json");
    JsonNode plan = json(plan(BRANCHES, "makespan", "--trace", trace, "--format", "json"));
    List<Double> ends = new ArrayList<>();
    for (JsonNode event : new ObjectMapper().readTree(trace.toFile()).get("traceEvents")) {
      if (event.get("ph").asText().equals("X")) {
        ends.add(event.get("ts").asDouble() + event.get("dur").asDouble());
      }
    }
    assertEquals(8, ends.size());
    assertEquals(
        1000 * plan.get("value").asDouble(), ends.stream().max(Double::compare).orElseThrow());
  }

  @Test
  void runsAUsersPlannerAndChecksItsPlan() {
    assertEquals(0, plan(BRANCHES, "makespan", "--method", "round-robin").status());
    Path split = folder.resolve("split.json");
    Run infeasible = plan(ENCODER, "latency", "--method", "round-robin", "-o", split);
    assertEquals(1, infeasible.status());
    assertTrue(infeasible.out().contains("violation[cycle]"), infeasible.out());
    assertFalse(Files.exists(split));
    Run failed = plan(BRANCHES, "makespan", "--method", "faulty");
    assertEquals(1, failed.status());
    assertTrue(failed.err().contains("out of ideas"), failed.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          branches | "source": 1, "target": 2 | "source": 5, "target": 2 | cycle: 2 -> 5 -> 2
          branches | "target": 8              | "target": 80             | unknown node 80
          branches | [4, 6, 9]                | [4, -6, 9]               | tasks[0].time[1]: is negative
          branches | [4, 6, 9]                | [4, NaN, 9]              | is not finite
          branches | [4, 6, 9]                | [4, 1e999, 9]            | is not finite
          branches | [4, 6, 9]                | [4, 6]                   | 2 times for 3 processors
          branches | "id": 2,                 | "id": 1,                 | duplicate node 1
          branches | "processors": 3,         | "processors": 3          | graph.json:2:2: malformed JSON
          experts  | "speed": 2}              | "speed": 0}              | is 0
          encoder  | "maxCPUs": 1             | "maxCPUs": 0             | cannot fit: node 0 is not supported
          encoder  | "maxFPGAs": 4            | "maxFPGAs": 1e9          | past the limit
          """)
  void namesTheCauseOfBadInput(String name, String good, String bad, String cause)
      throws IOException {
    String text = Files.readString(Corpus.example("planning/" + name + ".json"));
    Run run =
        plan(Files.writeString(folder.resolve("graph.json"), text.replace(good, bad)), "makespan");
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }

  @Test
  void readsAFileSavedOnWindows() throws IOException {
    String text = "\uFEFF" + Files.readString(BRANCHES).replace("\n", "\r\n");
    Path file = Files.writeString(folder.resolve("graph.json"), text);
    assertEquals(
        plan(BRANCHES, "makespan", "--format", "tsv"), plan(file, "makespan", "--format", "tsv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-o", "--trace"})
  void neverReplacesItsInput(String option) throws IOException {
    Path graph = Files.copy(BRANCHES, folder.resolve("graph.json"));
    assertEquals(2, plan(graph, "makespan", option, graph).status());
    assertEquals(-1, Files.mismatch(graph, BRANCHES));
  }

  @Test
  void refusesOneFileForThePlanAndTheTrace() {
    Path file = folder.resolve("out.json");
    assertEquals(2, plan(BRANCHES, "makespan", "-o", file, "--trace", file).status());
    assertFalse(Files.exists(file));
  }

  private static Run plan(Path graph, String objective, Object... more) {
    List<Object> arguments =
        new ArrayList<>(List.of("plan", graph, "--objective", objective, "--iterations", 20_000));
    arguments.addAll(List.of(more));
    return Run.settle(arguments.toArray());
  }

  private static JsonNode json(Run run) throws IOException {
    assertEquals(0, run.status(), run.toString());
    return new ObjectMapper().readTree(run.out());
  }
}
