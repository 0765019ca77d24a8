package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.bounds.PrizeBound;
import dev.settle.planning.bounds.latency.LatencyBound;
import dev.settle.planning.exact.HostedState;
import dev.settle.planning.exact.LinearDp;
import dev.settle.planning.run.Auto;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plans and bounds for a training step that is too large to search. */
class TrainingStepTest {
  private static final Budget BUDGET = Budget.ofIterations(10).withThreads(1);

  /**
   * Each layer has a variable that its update shares a device with. Each pass of a layer takes 1 on
   * an accelerator and 100 on the CPU, and holds a byte. Its activation and its gradient take 2 to
   * move, and all else is free.
   */
  private static Problem step(Objective objective, int layers, int accelerators, double memory) {
    ProblemBuilder builder = new ProblemBuilder("step");
    Tensor[] activations = new Tensor[layers];
    for (int layer = 0; layer < layers; layer++) {
      int variable = builder.task(new Task("variable" + layer, 0, false), layer);
      int forward = builder.task(new Task("forward" + layer, 1, false), ProblemBuilder.ALONE);
      builder.edge(builder.tensor(variable, 0, 0), forward);
      if (layer > 0) {
        builder.edge(activations[layer - 1], forward);
      }
      activations[layer] = builder.tensor(forward, 2, 0);
    }
    Tensor gradient = null;
    for (int layer = layers - 1; layer >= 0; layer--) {
      int backward = builder.task(new Task("backward" + layer, 1, true), ProblemBuilder.ALONE);
      int update = builder.task(new Task("update" + layer, 0, true), layer);
      builder.edge(activations[layer], backward);
      if (gradient != null) {
        builder.edge(gradient, backward);
      }
      builder.edge(builder.tensor(backward, 0, 0), update);
      gradient = builder.tensor(backward, 2, 0);
    }
    double[] times =
        IntStream.range(0, 4 * layers)
            .mapToDouble(t -> t < 2 * layers ? t % 2 : 1 - t % 2)
            .toArray();
    double[] slow = Arrays.stream(times).map(time -> 100 * time).toArray();
    builder.devices(List.of(Device.cpu("cpu")), slow, new BitSet());
    Device accelerator = new Device("gpu", true, memory, new Link(0, 1));
    builder.devices(Collections.nCopies(accelerators, accelerator), times, new BitSet());
    return builder.build(objective);
  }

  private static double cost(Planner planner, Problem problem) {
    return Scorer.score(problem, planner.plan(problem, BUDGET)).cost();
  }

  /** The outer stages have 15 layers and move two tensors. The inner has 13 and moves four. */
  @Test
  void aStageHoldsBothPassesOfItsLayers() {
    assertEquals(34, cost(new LinearDp(), step(Objective.MAX_LOAD_ORDERED, 43, 3, 1000)));
  }

  /** Ten activations leave the first block and enter the last. The middle one adds three moves. */
  @Test
  void variablesStayOnTheCpuWhenOneAcceleratorCannotHoldTheStep() {
    Problem problem = step(Objective.LATENCY, 40, 3, 60);
    double cost = 80 + 2 * (10 + 10 + 1 + 2);
    assertEquals(cost, cost(new HostedState(), problem));
    assertEquals(cost, cost(new Auto(), problem));
  }

  @Test
  void prizesProveMostOfWhatTransfersAdd() {
    // The work alone gives 28.6, and the best plan 34.
    Units units = Units.of(step(Objective.MAX_LOAD, 43, 3, 1000));
    double bound = PrizeBound.of(units, WorkLimit.atMost(BUDGET, 100_000_000));
    assertTrue(bound > 32 && bound <= 34, "the bound is " + bound);
  }

  @Test
  void aLatencyBoundThatIsStoppedKeepsWhatItHasProven() {
    Problem problem = step(Objective.LATENCY, 400, 3, 600);
    double optimum = cost(new HostedState(), problem);
    double previous = 0;
    BitSet bounds = new BitSet();
    for (long steps = 0; steps < 5_000_000; steps += 475_000) {
      double bound = LatencyBound.of(problem, WorkLimit.atMost(BUDGET, steps));
      assertTrue(previous <= bound && bound <= optimum, previous + ", " + bound + ", " + optimum);
      previous = bound;
      bounds.set((int) bound);
    }
    assertTrue(bounds.cardinality() > 2, bounds.toString());
    assertEquals(optimum, previous, 0.01 * optimum);
  }

  @Test
  void aStepWithNoStateIsLeftToOtherMethods() {
    ProblemBuilder builder = new ProblemBuilder("stateless");
    builder.task(new Task("only", 0, false), ProblemBuilder.ALONE);
    builder.devices(List.of(Device.cpu("cpu")), new double[] {1}, new BitSet());
    Problem problem = builder.build(Objective.LATENCY);
    assertThrows(NoPlanException.class, () -> new HostedState().plan(problem, BUDGET));
  }
}
