package dev.settle.planning.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.Corpus;
import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Planner;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.run.Workloads;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's example of planning from Java. */
class LibraryTest {
  @Test
  void plansWritesAndScores(@TempDir Path folder) {
    Path graph = Corpus.example("planning/branches.json");
    Path split = folder.resolve("split.json");

    Workload workload = Workloads.read(graph, Goal.of(Objective.MAKESPAN), Optional.empty());
    Planner planner = Methods.load().named("auto");
    Outcome outcome = Outcome.of(workload.problem(), planner, Budget.ofIterations(10_000));
    workload.write(outcome.plan(), split);
    Score score = workload.readSplit(split).score();

    assertEquals(outcome.lowerBound(), score.cost());
  }
}
