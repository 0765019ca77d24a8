package dev.settle.planning.external;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.planning.Budget;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.formats.ProblemFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ExecPlannerTest {
  private static final Problem PROBLEM =
      JsonGraph.read(Corpus.example("planning/experts.json"), Goal.of(Objective.MAKESPAN))
          .problem();
  private static final int[] DEVICES = {0, 1, 2, 0, 1, 2, 0, 1};
  private static final String ANSWER = "echo '[0,1,2,0,1,2,0,1]'";

  /** A child, an orphan, one without an environment, a daemon, and one that ignores TERM. */
  private static final String LITTER =
      """
      sleep 300 & echo $! >>pids
      (sleep 300 & echo $! >>pids)
      (env -i sleep 300 & echo $! >>pids)
      (setsid sleep 300 & echo $! >>pids)
      (trap '' TERM; sleep 300 & echo $! >>pids)
      echo $$ >>pids
      mktemp >files; echo "$SETTLE_PROBLEM" >>files; dirname "$TMPDIR" >>files
      touch ready
      """;

  @TempDir Path folder;

  @Test
  void theCommandGetsTheProblemAndTheBudget() throws IOException {
    String command = "cat >input; cmp input \"$SETTLE_PROBLEM\" && env >env && " + ANSWER;
    method(command).plan(PROBLEM, Budget.ofIterations(77).withSeed(5).withThreads(3));

    assertEquals(List.of(ProblemFile.of(PROBLEM).toLine()), lines("input"));
    List<String> expected =
        List.of(
            "SETTLE_OBJECTIVE=makespan",
            "SETTLE_SEED=5",
            "SETTLE_THREADS=3",
            "SETTLE_ITERATIONS=77");
    assertTrue(lines("env").containsAll(expected));
    assertFalse(lines("env").stream().anyMatch(line -> line.startsWith("SETTLE_SECONDS")));
  }

  @Test
  void aTimeLimitIsGivenAsALengthAndAsADeadline() throws IOException {
    String command = "printf '%s\\n' $SETTLE_SECONDS $SETTLE_DEADLINE >time; " + ANSWER;
    method(command).plan(PROBLEM, Budget.of(Duration.ofHours(1)));

    assertEquals(3600, Double.parseDouble(lines("time").get(0)), 120);
    assertEquals(
        System.currentTimeMillis() / 1e3 + 3600, Double.parseDouble(lines("time").get(1)), 120);
  }

  @Test
  void everyBudgetHasATimeoutWithRoomForASlowStart() {
    ExecPlanner method = method("sleep 0.2; " + ANSWER);
    assertEquals(62, method.secondsAllowed(Budget.ofIterations(2000)), 1e-9);
    assertArrayEquals(DEVICES, method.plan(PROBLEM, Budget.of(Duration.ofMillis(1))).devices());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[0,1,2,0,1,2,0,1]",
        "\uFEFF  [0, 1, 2, 0, 1, 2, 0, 1] \r\n\r\n",
        "[0,0,0,0,0,0,0,0]\nbetter:\n[0,1,2,0,1,2,0,1]\ndone\n",
        "10%\r[0,1,2,0,1,2,0,1]\n[1/2] x\n[3] y\n{'a': 1}\n{\"loss\": NaN}\n[0.5, 2.0]\n[]\n",
        "{\"value\": 3, \"devices\": [0,1,2,0,1,2,0,1]}\n",
        "[\n  0,\n  1,2,0,1,2,0,1\n]\n",
        """
        {"processors": [
          ["route", "expert2", "expert5"],
          ["expert0", "expert3", "combine"],
          ["expert1", "expert4"]
        ]}
        """
      })
  void theLastPlacementCountsAndAllElseIsProgress(String output) throws IOException {
    Files.writeString(folder.resolve("an answer"), output);
    assertArrayEquals(DEVICES, plan("cat 'an answer'").devices());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          seq 5000 >&2; exit 3          => status 3; its standard error ends: 4993 | 4994
          echo [0,0,0,0,0,0,0,0]; false => exited with status 1
          kill -s KILL $$               => (signal 9)
          ./absent                      => status 127; its standard error ends:
          true                          => printed no placement
          echo [0 1 2]                  => its standard output ends: [0 1 2]
          head -c 99999 /bin/sh         => printed no placement
          echo [0,1]; echo why >&2      => its standard error ends: why
          echo [0,1,2,0,1,2,0,9]        => the command's placement: [7]
          yes                           => more than the limit of 64 MiB
          yes >&2                       => more than the limit of 64 MiB
          """)
  void aFailureSaysWhyInAFewLines(String command, String cause) {
    String message = assertThrows(NoPlanException.class, () -> plan(command)).getMessage();
    assertTrue(message.contains(cause) && message.length() < 1000, message);
  }

  @Test
  void aSplitThatLeavesATaskOutIsInfeasible() {
    assertThrows(
        InfeasiblePlanException.class, () -> plan("echo '{\"processors\": [[\"route\"]]}'"));
  }

  @Test
  void standardErrorIsPassedOn() {
    List<String> heard = new ArrayList<>();
    method("printf 'a\\nb' >&2; " + ANSWER)
        .withProgress(heard::add)
        .plan(PROBLEM, Budget.ofIterations(1));
    assertEquals(List.of("a", "b"), heard);
  }

  @Test
  void aHangIsAFailureEvenAfterAPlan() {
    ExecPlanner method = method(ANSWER + "; sleep 300").withTimeout(Duration.ofMillis(100));
    Exception failure =
        assertThrows(NoPlanException.class, () -> method.plan(PROBLEM, Budget.ofIterations(1)));
    assertTrue(failure.getMessage().contains("timed out"), failure.getMessage());
  }

  @Test
  void successLeavesNothingBehind() throws IOException {
    assertArrayEquals(DEVICES, plan(LITTER + ANSWER).devices());
    assertEquals(6, lines("pids").size());
    assertEquals(List.of(), leftovers());
  }

  @Test
  void anInterruptLeavesNothingBehind() throws Exception {
    FutureTask<Exception> run =
        new FutureTask<>(
            () -> assertThrows(CancellationException.class, () -> plan(LITTER + "wait")));
    Thread thread = new Thread(run);
    thread.start();
    awaitReady();
    thread.interrupt();
    run.get();
    assertEquals(List.of(), leftovers());
  }

  @Test
  void aTerminatedSweepLeavesNothingBehindAndRecordsNoFailure() throws Exception {
    Process sweep = startSweep(LITTER + "wait");
    sweep.destroy();
    sweep.waitFor();
    assertEquals(List.of(), leftovers());
    try (var runs = Files.list(folder.resolve("out/runs"))) {
      assertEquals(List.of(), runs.toList());
    }
  }

  @Test
  void aKilledSweepLeavesNothingOfTheProcessGroup() throws Exception {
    startSweep(LITTER.replace("setsid", "") + "wait").destroyForcibly().waitFor();
    while (!leftovers().isEmpty()) {
      Thread.sleep(10);
    }
  }

  @Test
  void valuesOfTheEnvironmentAreHidden() {
    Map<String, String> environment =
        Map.of(
            "HF_TOKEN", "hf_1",
            "DATABASE", "user:word@host",
            "PEM", "first-line\nsecond-line",
            "USE_AUTH", "true",
            "SHLVL", "1",
            "DATA", folder.toString());
    assertEquals(
        "$HF_TOKEN $DATABASE $PEM true 1 " + folder,
        Secrets.hide("hf_1 user:word@host second-line true 1 " + folder, environment));
  }

  private Process startSweep(String script) throws Exception {
    Files.writeString(folder.resolve("method.sh"), script);
    Files.copy(Corpus.example("planning/experts.json"), folder.resolve("graph.json"));
    Files.writeString(
        folder.resolve("grid.json"),
        """
        {"version": 1, "graphs": ["graph.json"], "objectives": ["makespan"],
         "methods": ["exec:sh method.sh"], "iterations": 1}
        """);
    String settle = Launcher.write(folder.resolve("settle")).toString();
    Process sweep =
        new ProcessBuilder(settle, "sweep", "grid.json", "-o", "out")
            .directory(folder.toFile())
            .start();
    awaitReady();
    return sweep;
  }

  private void awaitReady() throws InterruptedException {
    while (!Files.exists(folder.resolve("ready"))) {
      Thread.sleep(10);
    }
  }

  private List<String> leftovers() throws IOException {
    List<String> left = new ArrayList<>(lines("files"));
    left.removeIf(file -> !Files.exists(Path.of(file)));
    for (String pid : lines("pids")) {
      try {
        if (!Files.readString(Path.of("/proc", pid, "stat")).contains(") Z ")) {
          left.add(pid);
        }
      } catch (IOException gone) {
        // That is as it should be.
      }
    }
    return left;
  }

  private List<String> lines(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name));
  }

  private ExecPlanner method(String command) {
    return ExecPlanner.of(command).withDirectory(folder);
  }

  private Plan plan(String command) {
    return method(command).plan(PROBLEM, Budget.ofIterations(1));
  }
}
