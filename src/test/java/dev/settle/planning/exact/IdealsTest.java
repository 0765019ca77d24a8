package dev.settle.planning.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Budget;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.WorkLimit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sets at which a stage may end, and what the exact methods do when there are too many. */
class IdealsTest {
  private static final Budget BUDGET = Budget.ofIterations(0).withThreads(1);

  /** Returns separate chains of tasks that take 1, whose outputs are free to move. */
  private static Problem chains(int count, int length) {
    Sketch sketch = new Sketch();
    for (int chain = 0; chain < count; chain++) {
      sketch.task(chain + ".0", 1);
      for (int link = 1; link < length; link++) {
        sketch.task(chain + "." + link, 1, chain + "." + (link - 1));
      }
    }
    return sketch.accelerators(4).build(Objective.MAX_LOAD_ORDERED);
  }

  private static double cost(Planner method, Problem problem) {
    return Scorer.score(problem, method.plan(problem, BUDGET)).cost();
  }

  /** An ideal takes a prefix of each chain, so there are (length + 1) ^ count. */
  @ParameterizedTest
  @CsvSource({"1, 70, 71", "2, 9, 100", "3, 4, 125", "8, 1, 256"})
  void everyIdealIsListedOnce(int count, int length, int ideals) {
    Pipeline pipeline = Pipeline.of(chains(count, length));
    WorkLimit ample = WorkLimit.atMost(BUDGET, Long.MAX_VALUE);

    assertEquals(
        ideals, Ideals.all(pipeline, new Hypergraph(pipeline.units), ample).orElseThrow().size());
  }

  @Test
  void aWideGraphIsRefusedByTheExactMethodsAndLeftToTheLinearOne() {
    Problem wide = chains(41, 1);

    Exception ideals = assertThrows(NoPlanException.class, () -> cost(new IdealDp(), wide));
    Exception search = assertThrows(NoPlanException.class, () -> cost(new BranchAndBound(), wide));

    assertTrue(ideals.getMessage().contains("try dp-linear"), ideals.getMessage());
    assertTrue(search.getMessage().contains("too large"), search.getMessage());
    assertEquals(11, cost(new LinearDp(), wide));
  }

  /** So long an order is thinned, and the three cuts that are free must be among those kept. */
  @Test
  void aLongChainIsCutWhereThatIsFree() {
    Sketch sketch = new Sketch().task("t1", 1, 0, 500);
    for (int task = 2; task <= 2400; task++) {
      sketch.task("t" + task, 1, 0, task % 600 == 0 ? 0 : 500, "t" + (task - 1));
    }

    assertEquals(
        600, cost(new LinearDp(), sketch.accelerators(4).build(Objective.MAX_LOAD_ORDERED)));
  }
}
