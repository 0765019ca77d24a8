package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Baechi's m-TOPO (Jeon et al., SoCC 2020). It gives each accelerator an equal share of the graph's
 * memory, plus the largest group's, and fills them in topological order. A group follows its first
 * member.
 */
public final class MemoryTopo implements Planner {
  @Override
  public String name() {
    return "m-topo";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Units units = Units.of(problem);
    double[] bytes = units.size.clone();
    problem.tensors().forEach(tensor -> bytes[units.unitOf[tensor.producer()]] += tensor.memory());
    int[] line =
        IntStream.range(0, problem.deviceCount())
            .filter(d -> problem.device(d).accelerator())
            .toArray();
    if (line.length == 0) {
      line = IntStream.range(0, problem.deviceCount()).toArray();
    }
    double share = Arrays.stream(bytes).sum() / line.length + Arrays.stream(bytes).max().orElse(0);

    MemoryUse memory = new MemoryUse(units);
    int[] devices = new int[units.count];
    Arrays.fill(devices, -1);
    int stage = 0;
    for (int task : problem.topologicalOrder()) {
      int unit = units.unitOf[task];
      if (devices[unit] >= 0) {
        continue;
      }
      int next = stage;
      while (next < line.length
          && !(memory.admits(unit, line[next]) && memory.used(line[next]) + bytes[unit] <= share)) {
        next++;
      }
      stage = next < line.length ? next : stage;
      devices[unit] = next < line.length ? line[next] : memory.emptiest(unit);
      memory.add(devices[unit], bytes[unit]);
    }
    return units.plan(devices);
  }
}
