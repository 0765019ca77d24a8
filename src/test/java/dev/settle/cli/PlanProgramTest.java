package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanProgramTest {
  private static final String GPT = "../examples/planning/gpt.mlir";

  @TempDir Path folder;

  private static Run run(Object... start) {
    List<Object> arguments = new ArrayList<>(List.of(start));
    arguments.addAll(List.of("--devices", "gpu=4", "--objective", "max-load-ordered"));
    return Run.settle(arguments.toArray());
  }

  private static JsonNode json(Run run) throws IOException {
    assertEquals(0, run.status(), run.err());
    return new ObjectMapper().readTree(run.out());
  }

  @Test
  void scoreReadsTheSplitThatPlanWrites() throws IOException {
    Path split = folder.resolve("split.json");
    JsonNode plan = json(run("plan", GPT, "--iterations", 2000, "--format", "json", "-o", split));
    JsonNode score = json(run("score", GPT, split, "--format", "json"));
    assertEquals(plan.get("value").asDouble(), score.get("value").asDouble(), 1e-9);
    JsonNode stages = plan.get("stages");
    assertEquals(stages, score.get("stages"));
    assertEquals(4, stages.size());
    assertEquals("embed", stages.at("/0/scopes/0").asText());
    assertTrue(stages.at("/0/layers/0").asText().matches("0-\\d of 12 at gpt.py:22"), stages + "");
    assertTrue(stages.at("/3/arguments").toString().contains("params['head']"), stages + "");
  }

  @Test
  void aSweepPlansAProgram() throws IOException {
    Files.copy(Path.of(GPT), folder.resolve("gpt.mlir"));
    Path experiment =
        Files.writeString(
            folder.resolve("experiment.json"),
            """
            {"version": 1, "graphs": ["gpt.mlir"], "clusters": ["gpu=2"], "objectives": ["max-load"],
             "methods": ["one-device"], "iterations": 10}
            """);
    Run sweep = Run.settle("sweep", experiment, "-o", folder.resolve("out"));
    assertEquals(0, sweep.status(), sweep.err());
    assertTrue(sweep.out().contains("1 ok, 0 infeasible, 0 failed"), sweep.out());
  }

  @Test
  void optionsThatDoNotApplyAreRefused() {
    assertRefused(Run.settle("plan", GPT, "--objective", "max-load"), "needs a cluster");
    assertRefused(run("plan", GPT, "--batch", 8), "leave out");
    assertRefused(run("plan", "../examples/counter.mlir"), "has no StableHLO");
  }

  private static void assertRefused(Run run, String cause) {
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }
}
