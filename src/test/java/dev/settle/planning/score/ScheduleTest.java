package dev.settle.planning.score;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.Task;
import dev.settle.planning.score.Score.Span;
import dev.settle.planning.score.Violation.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When each task starts, and what is said of a plan in which some never do. */
class ScheduleTest {
  /** Devices 0 and 1 are accelerators, and 2 is a CPU at half their speed. */
  private static Problem diamond(Objective objective) {
    return new Sketch()
        .task("top", 2, 0, 1)
        .task("left", 3, 0, 2, "top")
        .task("right", 4, 0, 3, "top")
        .task("bottom", 5, 0, 0, "left", "right")
        .accelerators(2)
        .cpu(2)
        .build(objective);
  }

  /**
   * The top and the left are on one accelerator, with a load of 5 + 1 + 2. The right takes 8 on the
   * CPU. The bottom is on the other accelerator, which first receives for 2 + 3.
   */
  @ParameterizedTest
  @CsvSource({"MAX_LOAD, 0 2 0 5, 10", "LATENCY, 0 2 8 21, 26", "MAKESPAN, 0 2 3 14, 19"})
  void eachObjectiveHasItsOwnStarts(Objective objective, String starts, double value) {
    Problem problem = diamond(objective);

    Score score = Scorer.score(problem, Plan.of(problem, new int[] {0, 0, 2, 1}));

    assertEquals(value, score.cost());
    assertArrayEquals(
        Stream.of(starts.split(" ")).mapToDouble(Double::parseDouble).toArray(),
        score.spans().stream()
            .sorted(Comparator.comparing(Span::task))
            .mapToDouble(Span::start)
            .toArray());
  }

  /** The gradient goes on down the line, which is allowed only if it stays by a forward task. */
  @ParameterizedTest
  @CsvSource({"1, true", "2, false"})
  void aBackwardTaskInAGroupOfItsOwnComesEarlierInThePipeline(int group, boolean isFeasible) {
    Problem problem =
        new Sketch()
            .add(new Task("first", 0, false), 0, 1, 0)
            .add(new Task("second", 0, false), 1, 1, 0, "first")
            .add(new Task("gradient", 0, true), 0, 1, 0)
            .add(new Task("update", 0, true), group, 1, 0, "gradient")
            .accelerators(2)
            .build(Objective.MAX_LOAD_ORDERED);

    Score score = Scorer.score(problem, Plan.of(problem, new int[] {0, 1, 0, 1}));

    assertEquals(isFeasible, score.feasible());
  }

  @Test
  void aBlockThatWaitsForItselfHasNoLatency() {
    Problem problem = diamond(Objective.LATENCY);

    Score score = Scorer.score(problem, Plan.of(problem, new int[] {0, 0, 2, 0}));

    String cycle = "the blocks form a cycle: node right on cpu -> gpu0 -> node right on cpu";
    assertEquals(List.of(new Violation(Rule.CYCLE, cycle)), score.violations());
    assertTrue(score.value().isEmpty());
  }

  @Test
  void aLongDeadlockIsShortened() {
    Sketch sketch = new Sketch().task("t0", 1);
    IntStream.range(1, 50).forEach(task -> sketch.task("t" + task, 1, "t" + (task - 1)));
    Problem problem = sketch.accelerators(2).build(Objective.MAKESPAN);
    int[] endsTogether = IntStream.range(0, 50).map(task -> task % 49 == 0 ? 0 : 1).toArray();
    int[] lastFirst = IntStream.range(0, 50).map(place -> (place + 49) % 50).toArray();

    Score score = Scorer.score(problem, new Plan(endsTogether, lastFirst));

    List<String> steps = List.of(score.violations().get(0).message().split(" -> "));
    assertEquals(10, steps.size());
    assertEquals("...", steps.get(1));
  }

  @Test
  void aPlanOfAnotherProblemIsRefused() {
    Scorer scorer = new Scorer(diamond(Objective.MAX_LOAD));
    int[] order = {0, 1, 2, 3};

    for (Plan plan :
        List.of(
            new Plan(new int[1], new int[1]),
            new Plan(new int[] {0, 0, 0, 3}, order),
            new Plan(new int[] {0, 0, 0, -1}, order))) {
      assertThrows(IllegalArgumentException.class, () -> scorer.score(plan));
    }
  }
}
