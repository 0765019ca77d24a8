package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Dice;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Puts each group on a random device that has room for it. Where the objective needs a pipeline,
 * which that would hardly ever give, it cuts a random topological order at random places instead.
 */
public final class RandomPlacement implements Planner {
  private static final int ATTEMPTS = 20;

  @Override
  public String name() {
    return "random";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Dice dice = new Dice(budget.seed());
    Supplier<Plan> draw =
        switch (problem.objective()) {
          case MAX_LOAD, MAKESPAN -> {
            Units units = Units.of(problem);
            yield () -> scatter(units, dice);
          }
          case MAX_LOAD_ORDERED, LATENCY -> {
            Pipeline pipeline = Pipeline.of(problem);
            yield () -> cut(pipeline, dice);
          }
        };
    Plan plan = draw.get();
    for (int i = 1;
        i < ATTEMPTS && !budget.expired() && !Scorer.score(problem, plan).feasible();
        i++) {
      plan = draw.get();
    }
    return plan;
  }

  private static Plan scatter(Units units, Dice dice) {
    MemoryUse memory = new MemoryUse(units);
    int[] devices = new int[units.count];
    for (int unit : dice.shuffle(IntStream.range(0, units.count).toArray())) {
      int[] open =
          IntStream.range(0, units.problem.deviceCount())
              .filter(d -> memory.admits(unit, d))
              .toArray();
      devices[unit] = open.length == 0 ? memory.emptiest(unit) : open[dice.below(open.length)];
      memory.add(devices[unit], units.size[unit]);
    }
    return units.plan(devices);
  }

  private static Plan cut(Pipeline pipeline, Dice dice) {
    Units units = pipeline.units;
    int[] line = GreedyFill.acceleratorsFirst(units.problem);
    MemoryUse memory = new MemoryUse(units);
    int[] devices = new int[units.count];
    int stage = 0;
    for (int unit : Orders.depthFirst(pipeline.predecessors, dice)) {
      if (stage + 1 < line.length
          && dice.chance((line.length - 1.0) / (units.count + line.length))) {
        stage++;
      }
      while (stage + 1 < line.length && !memory.admits(unit, line[stage])) {
        stage++;
      }
      devices[unit] = memory.admits(unit, line[stage]) ? line[stage] : memory.emptiest(unit);
      memory.add(devices[unit], units.size[unit]);
    }
    return units.plan(devices);
  }
}
