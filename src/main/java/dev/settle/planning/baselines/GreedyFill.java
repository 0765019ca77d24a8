package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;

/**
 * Walks the graph in topological order and fills each accelerator to its cap. What no accelerator
 * takes goes to a CPU.
 */
public final class GreedyFill implements Planner {
  @Override
  public String name() {
    return "greedy";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Pipeline pipeline = Pipeline.of(problem);
    Units units = pipeline.units;
    int[] line = acceleratorsFirst(problem);
    MemoryUse memory = new MemoryUse(units);
    int[] devices = new int[units.count];
    int stage = 0;
    boolean started = false;
    for (int unit : Orders.depthFirst(pipeline.predecessors)) {
      int next = stage;
      while (next < line.length && !memory.admits(unit, line[next])) {
        next++;
      }
      devices[unit] = next < line.length ? line[next] : memory.emptiest(unit);
      memory.add(devices[unit], units.size[unit]);

      boolean accelerated = problem.device(devices[unit]).accelerator();
      if (accelerated || problem.objective() == Objective.MAX_LOAD_ORDERED) {
        stage = next;
      } else if (started && problem.objective() == Objective.LATENCY) {
        // A block cannot both feed this unit and wait for it, so the open one ends here.
        stage++;
      }
      started = accelerated;
    }
    return units.plan(devices);
  }

  static int[] acceleratorsFirst(Problem problem) {
    return Orders.rising(problem.deviceCount(), d -> problem.device(d).accelerator() ? 0 : 1);
  }
}
