package dev.settle.planning.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.score.Scorer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LocalSearchTest {
  private static final Budget BUDGET = Budget.ofIterations(4000).withThreads(1);

  /** Four tasks with no edges. Each accelerator holds two, and 4 + 1 balances 3 + 2. */
  private static Problem fourTasks(Objective objective) {
    return new Sketch()
        .task("a", 4, 1, 0)
        .task("b", 3, 1, 0)
        .task("c", 2, 1, 0)
        .task("d", 1, 1, 0)
        .accelerators(2, 2)
        .build(objective);
  }

  private static Plan plan(Problem problem, int... devices) {
    return Plan.of(problem, devices);
  }

  @ParameterizedTest
  @EnumSource
  void aStartThatOverflowsIsRepairedAndBalanced(Objective objective) {
    Problem problem = fourTasks(objective);

    Plan found = LocalSearch.improve(problem, List.of(plan(problem, 0, 0, 0, 0)), BUDGET);

    assertEquals(5, Scorer.score(problem, found).cost());
  }

  @Test
  void aStartThatMeetsTheBoundIsNotSearchedFrom() {
    Problem problem = fourTasks(Objective.MAX_LOAD);
    Plan loadOfSeven = plan(problem, 0, 0, 1, 1);
    Plan loadOfSix = plan(problem, 0, 1, 0, 1);

    assertSame(
        loadOfSix,
        LocalSearch.improve(problem, List.of(loadOfSeven, loadOfSix), BUDGET.withFloor(6)));
  }

  @Test
  void noMoveTakesATaskWhereItCannotRun() {
    Problem problem =
        new Sketch()
            .task("decode", 3)
            .cpuOnly()
            .task("net", 5, "decode")
            .accelerators(2)
            .cpu(10)
            .build(Objective.MAX_LOAD);

    Plan found = LocalSearch.improve(problem, List.of(plan(problem, 2, 2)), BUDGET);

    assertEquals(30, Scorer.score(problem, found).cost());
  }
}
