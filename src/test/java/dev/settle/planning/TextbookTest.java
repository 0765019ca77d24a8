package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.score.Score.Span;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Instances from the literature on scheduling, with their known values. */
class TextbookTest {
  private static Outcome run(String method, Problem problem) {
    return Outcome.of(problem, Methods.load().named(method), Budget.ofIterations(1000));
  }

  /** The example of Topcuoglu, Hariri and Wu (IEEE TPDS, 2002), whose tasks count from 1. */
  private static Problem tenTasks() {
    double[][] timesByProcessor = {
      {14, 13, 11, 13, 12, 13, 7, 5, 18, 21},
      {16, 19, 13, 8, 13, 16, 15, 11, 12, 7},
      {9, 18, 19, 17, 10, 9, 11, 14, 20, 16}
    };
    int[][] edges = {
      {1, 2, 18}, {1, 3, 12}, {1, 4, 9}, {1, 5, 11}, {1, 6, 14},
      {2, 8, 19}, {2, 9, 16}, {3, 7, 23}, {4, 8, 27}, {4, 9, 23},
      {5, 9, 13}, {6, 8, 15}, {7, 10, 17}, {8, 10, 11}, {9, 10, 13}
    };
    ProblemBuilder builder = new ProblemBuilder("ten tasks");
    for (int task = 1; task <= 10; task++) {
      builder.task(new Task("n" + task, 0, false), ProblemBuilder.ALONE);
    }
    for (int[] edge : edges) {
      builder.edge(builder.tensor(edge[0] - 1, edge[2], 0), edge[1] - 1);
    }
    for (int processor = 0; processor < 3; processor++) {
      builder.devices(
          List.of(Device.cpu("p" + processor)), timesByProcessor[processor], new BitSet());
    }
    builder.network((from, to) -> new Link(0, 1));
    return builder.build(Objective.MAKESPAN);
  }

  /** The paper gives the first two. The sum of the fastest processor's times is 127. */
  @ParameterizedTest
  @CsvSource({"heft, 80", "cpop, 86", "one-device, 127", "branch-and-bound, 73", "auto, 73"})
  void theTenTasksOfTheHeftPaper(String method, double makespan) {
    Outcome outcome = run(method, tenTasks());

    assertEquals(makespan, outcome.score().cost());
    assertEquals(73, outcome.lowerBound(), 1e-6);
  }

  @Test
  void heftGivesThePapersSchedule() {
    Outcome outcome = run("heft", tenTasks());

    Stream<Span> byTask = outcome.score().spans().stream().sorted(Comparator.comparing(Span::task));
    assertArrayEquals(new int[] {2, 0, 2, 1, 2, 1, 2, 0, 1, 1}, outcome.plan().devices());
    assertArrayEquals(
        new double[] {0, 27, 9, 18, 28, 26, 38, 57, 56, 73},
        byTask.mapToDouble(Span::start).toArray());
  }

  /**
   * Graham's tight example for "longest task first", which is what HEFT does without edges: two
   * tasks of each length from 2m - 1 down to m, and a third of length m.
   */
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void longestTaskFirstMeetsGrahamsBound(int machines) {
    Sketch sketch = new Sketch().task("last", machines);
    for (int length = machines; length < 2 * machines; length++) {
      sketch.task("a" + length, length).task("b" + length, length);
    }
    Problem problem = sketch.accelerators(machines).build(Objective.MAKESPAN);

    assertEquals(4 * machines - 1, run("heft", problem).score().cost());
    assertEquals(3 * machines, run("auto", problem).score().cost());
  }

  /**
   * On Graham's example of anomalies, list scheduling takes 12 on three machines and 15 on four.
   */
  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void anotherMachineNeverMakesTheBestPlanWorse(int machines) {
    Sketch sketch = new Sketch().task("t1", 3).task("t2", 2).task("t3", 2).task("t4", 2);
    Stream.of("t5", "t6", "t7", "t8").forEach(name -> sketch.task(name, 4, "t4"));
    Problem problem = sketch.task("t9", 9, "t1").accelerators(machines).build(Objective.MAKESPAN);

    assertEquals(12, run("auto", problem).score().cost());
  }

  /** The linear partition of 1 to 9 is 1-5, 6-7 and 8-9. In any order, three parts are equal. */
  @ParameterizedTest
  @CsvSource({
    "dp, MAX_LOAD_ORDERED, 17",
    "dp-linear, MAX_LOAD_ORDERED, 17",
    "branch-and-bound, MAX_LOAD_ORDERED, 17",
    "auto, MAX_LOAD, 15"
  })
  void oneToNineInThreeParts(String method, Objective objective, double load) {
    Sketch sketch = new Sketch().task("t1", 1);
    for (int time = 2; time <= 9; time++) {
      sketch.task("t" + time, time, "t" + (time - 1));
    }
    Outcome outcome = run(method, sketch.accelerators(3).build(objective));

    assertEquals(load, outcome.score().cost());
    assertEquals(load, outcome.lowerBound(), 1e-6);
  }
}
