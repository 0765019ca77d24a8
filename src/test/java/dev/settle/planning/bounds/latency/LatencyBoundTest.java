package dev.settle.planning.bounds.latency;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Budget;
import dev.settle.planning.Device;
import dev.settle.planning.Dice;
import dev.settle.planning.Link;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import dev.settle.planning.exact.BranchAndBound;
import dev.settle.planning.units.WorkLimit;
import java.util.BitSet;
import java.util.Collections;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Memory is tight in these problems, so that the path must be cut and detours are common. */
class LatencyBoundTest {
  private static final Budget BUDGET = Budget.ofIterations(0);

  /** The path is 0, 1, 2, 3, and is cut in the middle. Task 4 is a shortcut from 0 to 3. */
  @Test
  void bothBlocksPayForAShortcut() {
    ProblemBuilder builder = new ProblemBuilder("residual");
    IntStream.of(1, 1, 1, 1, 0)
        .forEach(size -> builder.task(new Task("t", size, false), ProblemBuilder.ALONE));
    Tensor input = builder.tensor(0, 7, 0);
    builder.edge(input, 1);
    builder.edge(builder.tensor(1, 1, 0), 2);
    builder.edge(builder.tensor(2, 1, 0), 3);
    builder.edge(input, 4);
    builder.edge(builder.tensor(4, 5, 0), 3);
    Problem problem = build(builder, 2, 2, new double[] {1, 1, 1, 1, 0});
    assertEquals(4 + 2 * (1 + 5), bound(problem));
  }

  @Property(tries = 1000, seed = "1")
  void isNeverAboveTheOptimum(@ForAll long seed) {
    Dice dice = new Dice(seed);
    ProblemBuilder builder = new ProblemBuilder("problem " + seed);
    double[] times =
        IntStream.range(0, 4 + dice.below(4)).mapToDouble(t -> dice.below(5)).toArray();
    for (int task = 0; task < times.length; task++) {
      builder.task(new Task("t" + task, 1 + dice.below(2), false), ProblemBuilder.ALONE);
    }
    for (int task = 0; task < times.length; task++) {
      Tensor output = builder.tensor(task, dice.below(8), 0);
      IntStream.range(task + 1, times.length)
          .filter(reader -> dice.chance(0.4))
          .forEach(reader -> builder.edge(output, reader));
    }
    Problem problem = build(builder, 3, 3 + dice.below(4), times);
    double optimum =
        BranchAndBound.solve(problem, WorkLimit.atMost(BUDGET, Long.MAX_VALUE)).lowerBound();
    assertTrue(bound(problem) <= optimum + 1e-6);
  }

  private static double bound(Problem problem) {
    return LatencyBound.of(problem, WorkLimit.atMost(BUDGET, Long.MAX_VALUE));
  }

  private static Problem build(ProblemBuilder builder, int devices, double memory, double[] times) {
    Device device = new Device("accelerator", true, memory, new Link(0, 1));
    builder.devices(Collections.nCopies(devices, device), times, new BitSet());
    return builder.build(Objective.LATENCY);
  }
}
