package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Units;
import java.util.stream.IntStream;

/**
 * Leaves each op where TensorFlow's Placer puts it, given the model's own requests. A graph that is
 * not a model has no requests, so all that can go to the first accelerator does.
 */
public final class TensorFlowPlacement implements Planner {
  @Override
  public String name() {
    return "tensorflow";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    int first =
        IntStream.range(0, problem.deviceCount())
            .filter(device -> problem.device(device).accelerator())
            .findFirst()
            .orElse(0);
    return problem
        .tensorFlowPlacement()
        .orElseGet(() -> OneDevice.preferring(Units.of(problem), first));
  }
}
