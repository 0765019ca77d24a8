package dev.settle.planning.bounds;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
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
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.stream.DoubleStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares the dynamic programme with a list of every set of units. */
class CutKnapsackTest {
  private static final int TASKS = 10;
  private static final double LIMIT = 4;
  private static final double MEMORY = 2.5;
  private static final double ROUNDING = 1e-9;

  /** Coarse grids merge many points, and dense graphs need mini-buckets and lose pins. */
  @Property(tries = 200, seed = "1")
  void noSetIsHeavierThanAProofAllows(@ForAll long seed, @ForAll boolean countsMemory) {
    Dice dice = new Dice(seed);
    Units units = Units.of(random(dice, TASKS, dice.fraction()));
    double[] weights = DoubleStream.generate(dice::fraction).limit(TASKS).toArray();
    Grid grid = new Grid(LIMIT, 2 + dice.below(40), countsMemory ? 2 + dice.below(8) : 1);
    WeightByLoad proof = prove(units, weights, grid);
    Hypergraph nets = new Hypergraph(units);
    for (int set = 0; set < 1 << TASKS; set++) {
      double load = load(units, nets, set);
      if (grid.contains(load, sum(units.size, set) / MEMORY)) {
        assertTrue(sum(weights, set) <= proof.within(load + ROUNDING) + ROUNDING, "set " + set);
      }
    }
  }

  @Property(tries = 30, seed = "2")
  void aFineGridIsExactOnANarrowGraph(@ForAll long seed) {
    Dice dice = new Dice(seed);
    int tasks = JoinTree.MOST_PINS;
    Units units = Units.of(random(dice, tasks, dice.fraction()));
    double[] weights = DoubleStream.generate(dice::fraction).limit(tasks).toArray();
    Hypergraph nets = new Hypergraph(units);
    double most = 0;
    for (int set = 0; set < 1 << tasks; set++) {
      if (load(units, nets, set) <= LIMIT && sum(units.size, set) <= MEMORY) {
        most = Math.max(most, sum(weights, set));
      }
    }
    assertEquals(most, prove(units, weights, new Grid(LIMIT, 1024, 256)).within(LIMIT), ROUNDING);
  }

  @Example
  void stopsAtItsWorkLimit() {
    Units units = Units.of(random(new Dice(1), TASKS, 0.5));
    CutKnapsack knapsack = new CutKnapsack(units, new Hypergraph(units), 0, 0, steps(1_000_000));
    Fronts fronts = new Fronts();
    fronts.startProof(new Grid(LIMIT, 64, 1));
    assertFalse(knapsack.solve(new double[TASKS], fronts, steps(0)));
  }

  private static WeightByLoad prove(Units units, double[] weights, Grid grid) {
    WorkLimit workLimit = steps(Long.MAX_VALUE);
    Fronts fronts = new Fronts();
    fronts.startProof(grid);
    CutKnapsack knapsack = new CutKnapsack(units, new Hypergraph(units), 0, 0, workLimit);
    assertTrue(knapsack.solve(weights, fronts, workLimit));
    return fronts.last();
  }

  private static WorkLimit steps(long most) {
    return WorkLimit.atMost(Budget.ofIterations(0), most);
  }

  private static double load(Units units, Hypergraph nets, int set) {
    double load = sum(units.time[0], set);
    for (int net = 0; net < nets.pins.length; net++) {
      long held = Arrays.stream(nets.pins[net]).filter(pin -> (set >> pin & 1) == 1).count();
      load += held > 0 && held < nets.pins[net].length ? nets.cost[0][net] : 0;
    }
    return load;
  }

  private static double sum(double[] values, int set) {
    double sum = 0;
    for (int unit = 0; unit < values.length; unit++) {
      sum += (set >> unit & 1) * values[unit];
    }
    return sum;
  }

  private static Problem random(Dice dice, int tasks, double density) {
    ProblemBuilder builder = new ProblemBuilder("random");
    double[] times = new double[tasks];
    for (int task = 0; task < tasks; task++) {
      double size = dice.chance(0.2) ? 0 : dice.fraction();
      builder.task(new Task("t" + task, size, false), ProblemBuilder.ALONE);
      times[task] = dice.chance(0.2) ? 0 : dice.fraction();
    }
    for (int source = 0; source < tasks; source++) {
      Tensor tensor = builder.tensor(source, dice.fraction() / 2, 0);
      for (int target = source + 1; target < tasks; target++) {
        if (dice.chance(density)) {
          builder.edge(tensor, target);
        }
      }
    }
    Device accelerator = new Device("accelerator", true, MEMORY, new Link(0, 1));
    builder.devices(Collections.nCopies(2, accelerator), times, new BitSet());
    return builder.build(Objective.MAX_LOAD);
  }
}
