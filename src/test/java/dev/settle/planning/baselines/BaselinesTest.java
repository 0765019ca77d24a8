package dev.settle.planning.baselines;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.Budget;
import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.Objective;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.score.Scorer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Device 0 is a CPU, ten times slower than the accelerators 1 and 2. A byte takes one unit. */
class BaselinesTest {
  private static final Budget BUDGET = Budget.ofIterations(0);

  private final ProblemBuilder builder = new ProblemBuilder("test");

  @Test
  void greedyFillsEachAcceleratorAndLeavesTheRestToTheCpu() {
    chain(5, 0);
    assertDevices(new GreedyFill(), problem(2, 1, 1, 1, 1, 1), 1, 1, 2, 2, 0);
  }

  @Test
  void memoryTopoStopsAtAnEqualSharePlusOneTask() {
    chain(6, 0);
    assertDevices(new MemoryTopo(), problem(100, 1, 1, 1, 1, 1, 1), 1, 1, 1, 1, 2, 2);
  }

  @Test
  void memoryEtfStaysWithTheInputUntilTheDeviceIsFull() {
    chain(4, 5);
    assertDevices(new MemoryEtf(), problem(3, 1, 1, 1, 1), 1, 1, 1, 2);
  }

  @Test
  void oneDeviceTakesTheFastestThatHoldsEverything() {
    chain(3, 0);
    assertDevices(new OneDevice(), problem(2, 1, 1, 1), 0, 0, 0);
  }

  /** Task 1 waits on accelerator 2 until time 7, and task 3 fits into that wait. */
  @Test
  void heftUsesAnIdleGap() {
    for (int task = 0; task < 4; task++) {
      builder.task(new Task("t" + task, 0, false), ProblemBuilder.ALONE);
    }
    builder.edge(builder.tensor(0, 1, 0), 1);
    builder.edge(builder.tensor(0, 1, 0), 2);
    Problem problem = problem(POSITIVE_INFINITY, 6, 8, 9, 5);
    assertDevices(new Heft(), problem, 1, 2, 1, 2);
    assertEquals(15, Scorer.score(problem, new Heft().plan(problem, BUDGET)).cost());
  }

  @Test
  void heftPlacesAVariableByTheWorkOfItsGroup() {
    for (int group = 0; group < 2; group++) {
      int variable = builder.task(new Task("variable" + group, 0, false), group);
      int update = builder.task(new Task("update" + group, 0, false), group);
      builder.edge(builder.tensor(variable, 1, 0), update);
    }
    assertDevices(new Heft(), problem(POSITIVE_INFINITY, 0, 4, 0, 4), 1, 1, 2, 2);
  }

  /** Adds tasks that hold one byte, each of which reads the one before. */
  private void chain(int tasks, double bytes) {
    for (int task = 0; task < tasks; task++) {
      builder.task(new Task("t" + task, 1, false), ProblemBuilder.ALONE);
      if (task > 0) {
        builder.edge(builder.tensor(task - 1, bytes, 0), task);
      }
    }
  }

  private Problem problem(double memory, double... times) {
    Link link = new Link(0, 1);
    double[] slow = Arrays.stream(times).map(time -> 10 * time).toArray();
    builder.devices(List.of(Device.cpu("cpu")), slow, new BitSet());
    List<Device> accelerators =
        List.of(new Device("a", true, memory, link), new Device("b", true, memory, link));
    builder.devices(accelerators, times, new BitSet());
    builder.network((from, to) -> link);
    return builder.build(Objective.MAKESPAN);
  }

  private static void assertDevices(Planner planner, Problem problem, int... expected) {
    assertArrayEquals(expected, planner.plan(problem, BUDGET).devices());
  }
}
