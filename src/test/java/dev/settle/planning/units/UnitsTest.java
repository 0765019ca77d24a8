package dev.settle.planning.units;

import static dev.settle.planning.ProblemBuilder.ALONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.Task;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class UnitsTest {
  private static final int GPU = 0;
  private static final int CPU = 1;

  /** A chain whose ends are one group, which is too large for the accelerator. */
  private static Problem tiedEnds() {
    return new Sketch()
        .add(new Task("embed", 3, false), 0, 1, 0)
        .task("middle", 2, 1, 0, "embed")
        .add(new Task("project", 2, false), 0, 4, 0, "middle")
        .task("print", 8, "project")
        .cpuOnly()
        .accelerators(1, 4)
        .cpu(10)
        .build(Objective.MAX_LOAD);
  }

  /** Two layers, each with a backward task that is in no group. */
  private static Problem training(Objective objective) {
    return new Sketch()
        .task("f0", 1, 0, 5)
        .task("f1", 1, 0, 5, "f0")
        .add(new Task("b1", 0, true), ALONE, 1, 5, "f1")
        .add(new Task("b0", 0, true), ALONE, 1, 5, "f0", "b1")
        .accelerators(2)
        .build(objective);
  }

  @Test
  void aGroupAddsUpItsTasks() {
    Units units = Units.of(tiedEnds());

    assertArrayEquals(new int[][] {{0, 2}, {1}, {3}}, units.tasks);
    assertArrayEquals(new double[] {5, 1, 0}, units.size);
    assertArrayEquals(new double[][] {{5, 2, 8}, {50, 20, 80}}, units.time);
    assertArrayEquals(new int[][] {{1, 2}, {0}, {}}, units.successors());
  }

  @Test
  void theLeastTimeIsOnADeviceThatHoldsAndRunsTheUnit() {
    Units units = Units.of(tiedEnds());

    assertEquals(50, units.leastTime(0));
    assertEquals(2, units.leastTime(1));
    assertEquals(80, units.leastTime(2));
  }

  @Test
  void aGroupThatAPlanPartsGoesWhereItsSlowestTaskIs() {
    Problem problem = tiedEnds();
    Units units = Units.of(problem);

    int[] homes = units.gather(Plan.of(problem, new int[] {CPU, GPU, GPU, CPU}));

    assertArrayEquals(new int[] {CPU, GPU, CPU, CPU}, units.spread(homes));
  }

  @Test
  void aPipelineKeepsACycleOfGroupsInOneStage() {
    Pipeline pipeline = Pipeline.of(tiedEnds());

    assertArrayEquals(new int[][] {{0, 1, 2}, {3}}, pipeline.units.tasks);
    assertArrayEquals(new int[][] {{}, {0}}, pipeline.predecessors);
  }

  @Test
  void onlyTheLoadObjectivesRunTheBackwardPassInReverse() {
    assertArrayEquals(
        new int[][] {{1}, {}, {}, {2}}, Pipeline.of(training(Objective.MAX_LOAD)).successors);
    assertArrayEquals(
        new int[][] {{1, 3}, {2}, {3}, {}}, Pipeline.of(training(Objective.LATENCY)).successors);
  }

  @Test
  void aBackwardTaskStandsByTheLayerThatItReads() {
    Pipeline pipeline = Pipeline.of(training(Objective.MAX_LOAD));

    assertArrayEquals(new int[] {0, 3, 1, 2}, LayerOrder.of(pipeline).orElseThrow());
    assertTrue(LayerOrder.of(Pipeline.of(tiedEnds())).isEmpty());
  }

  @Test
  void aLeafJoinsItsOnlyNeighbourIfThatCostsNothing() {
    Units units =
        Units.of(
            new Sketch()
                .task("weight", 0, 9, 0)
                .task("read", 0, "weight")
                .task("shape", 0)
                .task("file", 0)
                .cpuOnly()
                .task("shared", 0)
                .task("first", 1, "read", "shape", "file", "shared")
                .task("second", 1, "first", "shared")
                .accelerators(1)
                .cpu(1)
                .build(Objective.MAX_LOAD));

    assertArrayEquals(new int[][] {{0, 1, 2, 5}, {3}, {4}, {6}}, Leaves.merge(units, true).tasks);
    assertArrayEquals(
        new int[][] {{0}, {1}, {2, 5}, {3}, {4}, {6}}, Leaves.merge(units, false).tasks);
  }

  @Test
  void aDepthFirstOrderKeepsEachBranchTogether() {
    int[][] predecessors = {{}, {}, {0}, {1}, {2, 3}};

    assertArrayEquals(new int[] {0, 2, 1, 3, 4}, Orders.depthFirst(predecessors));
  }

  @Test
  void aCountOfStepsEndsWorkOnlyWhereThereIsNoDeadline() {
    Budget hour = Budget.of(Duration.ofHours(1));
    WorkLimit counted = WorkLimit.timeOr(Budget.ofIterations(0), 100_000);

    assertTrue(counted.spend(100_000));
    assertFalse(counted.spend(100_000));
    assertTrue(WorkLimit.timeOr(hour, 1).spend(100_000));
    assertFalse(WorkLimit.atMost(hour, 1).spend(100_000));
    assertFalse(WorkLimit.timeOr(Budget.of(Duration.ZERO), 100_000).spend(1));
  }
}
