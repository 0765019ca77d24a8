package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.Budget;
import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Chains that are too long for a complete search, but whose optimum is plain. */
class ConfigurationBoundTest {
  private static final int TASKS = 60;
  private static final Budget BUDGET = Budget.ofIterations(0);

  /** The end stages pay for one cut and hold 16 tasks; the middle ones pay for two and hold 14. */
  @Test
  void countsTheCutsOfEachStage() {
    assertEquals(18, Bounds.relaxed(chain(POSITIVE_INFINITY), BUDGET), 1e-9);
  }

  /** The accelerators have room for 56 tasks, so the CPU takes four. */
  @Test
  void countsWhatMemoryLeavesToTheCpu() {
    assertEquals(400, Bounds.relaxed(chain(14.5), BUDGET), 1e-9);
  }

  @Test
  void returnsTheKnownBoundIfItMayDoNoWork() {
    Units units = Units.of(chain(POSITIVE_INFINITY));
    assertEquals(15, ConfigurationBound.above(15, units, WorkLimit.atMost(BUDGET, 0)));
  }

  /** A task takes 1 on each of four accelerators and 100 on the CPU. A cut costs 2. */
  private static Problem chain(double memory) {
    ProblemBuilder builder = new ProblemBuilder("chain");
    for (int task = 0; task < TASKS; task++) {
      builder.task(new Task("t" + task, 1, false), ProblemBuilder.ALONE);
    }
    for (int task = 1; task < TASKS; task++) {
      builder.edge(builder.tensor(task - 1, 2, 0), task);
    }
    Device accelerator = new Device("accelerator", true, memory, new Link(0, 1));
    builder.devices(Collections.nCopies(4, accelerator), times(1), new BitSet());
    builder.devices(List.of(Device.cpu("cpu")), times(100), new BitSet());
    return builder.build(Objective.MAX_LOAD);
  }

  private static double[] times(double each) {
    double[] times = new double[TASKS];
    Arrays.fill(times, each);
    return times;
  }
}
