package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.bounds.Bounds;
import dev.settle.planning.bounds.PrizeBound;
import dev.settle.planning.run.Methods;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A transformer with a task for each op and weight, far too large for a complete search, whose
 * optimum is known by construction. Its blocks have equal work, divided at random among their ops.
 * Only the tensors between blocks are free to move, and an accelerator holds the weights of exactly
 * its share of the blocks. So an equal share for each is feasible, and nothing can beat it.
 */
class OperatorGraphTest {
  private static final double ROUNDING = 1e-6;
  private static final Budget BUDGET = Budget.ofIterations(2000).withThreads(1);
  private static final int ACCELERATORS = 4;
  private static final int BLOCKS = 12;
  private static final int BLOCK_WORK = 100;

  /** The ops of a block, each followed by what it reads. Those in capitals have a weight. */
  private static final List<String> OPS =
      List.of(
          "Q in",
          "K in",
          "V in",
          "scores Q K",
          "attend scores V",
          "add attend in",
          "UP add",
          "DOWN UP",
          "out DOWN add");

  private static final int WEIGHTS_OF_A_BLOCK = 5;

  /** The CPU is so slow that a single op there would take longer than the whole network. */
  private static Problem transformer(boolean trains, Objective objective) {
    Dice dice = new Dice(7);
    Sketch sketch = new Sketch().task("out-1", 0);
    List<Runnable> backwardPass = new ArrayList<>();
    int group = 0;
    for (int block = 0; block < BLOCKS; block++) {
      int workLeft = BLOCK_WORK;
      for (String line : OPS) {
        List<String> words = List.of(line.split(" "));
        String name = words.get(0) + block;
        boolean isLast = words.get(0).equals("out");
        int time = isLast ? workLeft : 1 + dice.below(12);
        workLeft -= time;
        List<String> inputs = new ArrayList<>();
        for (String input : words.subList(1, words.size())) {
          inputs.add(input.equals("in") ? "out" + (block - 1) : input + block);
        }
        if (Character.isUpperCase(name.charAt(0))) {
          sketch.task("weight" + name, 0, 1, 50);
          inputs.add("weight" + name);
        }
        int own = group++;
        int bytes = isLast ? 0 : 1 + dice.below(9);
        sketch.add(new Task(name, 0, false), own, time, bytes, inputs.toArray(String[]::new));
        backwardPass.add(0, () -> addGradient(sketch, name, own, 2 * time));
      }
    }
    if (trains) {
      sketch.add(new Task("gradient" + group, 0, true), group - 1, 0, 0, "out" + (BLOCKS - 1));
      backwardPass.forEach(Runnable::run);
    }
    int memory = WEIGHTS_OF_A_BLOCK * BLOCKS / ACCELERATORS;
    return sketch.accelerators(ACCELERATORS, memory).cpu(10_000).build(objective);
  }

  /** A gradient shares its op's device, and reads that op's output and the gradient before it. */
  private static void addGradient(Sketch sketch, String op, int group, int time) {
    sketch.add(new Task("gradient" + group, 0, true), group, time, 0, op, "gradient" + (group + 1));
  }

  /** Training triples the work. Under latency the blocks follow each other, so they add up. */
  @ParameterizedTest
  @CsvSource({
    "false, MAX_LOAD_ORDERED, dp, 300",
    "true, MAX_LOAD_ORDERED, dp, 900",
    "true, MAX_LOAD_ORDERED, dp-linear, 900",
    "false, MAX_LOAD, auto, 300",
    "true, MAX_LOAD, auto, 900",
    "false, LATENCY, auto, 1200"
  })
  void thePlantedOptimumIsFoundAndProven(
      boolean trains, Objective objective, String method, double optimum) {
    Problem problem = transformer(trains, objective);

    Plan plan = Methods.load().named(method).plan(problem, BUDGET);

    double bound = bound(problem);
    assertEquals(optimum, new NaiveScorer(problem, plan).cost(), ROUNDING);
    assertTrue(bound <= optimum + ROUNDING && bound > 0.95 * optimum, "the bound is " + bound);
  }

  /** Column generation would take seconds to close the last fraction under max-load. */
  private static double bound(Problem problem) {
    return problem.objective() == Objective.MAX_LOAD
        ? PrizeBound.of(Units.of(problem), WorkLimit.atMost(BUDGET, 10_000_000))
        : Bounds.relaxed(problem, BUDGET);
  }

  /** A layer of eight shards with free transfers: the shards take two rounds on four devices. */
  private static Problem shardedLayers() {
    Sketch sketch = new Sketch().task("join-1", 1);
    for (int layer = 0; layer < 10; layer++) {
      String[] shards = new String[8];
      for (int shard = 0; shard < shards.length; shard++) {
        shards[shard] = "shard" + layer + "." + shard;
        sketch.task(shards[shard], 5, "join" + (layer - 1));
      }
      sketch.task("join" + layer, 1, shards);
    }
    return sketch.accelerators(ACCELERATORS).build(Objective.MAKESPAN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"heft", "cpop", "m-etf", "auto"})
  void listSchedulingKeepsEveryDeviceBusyWithShards(String method) {
    Problem problem = shardedLayers();

    Plan plan = Methods.load().named(method).plan(problem, BUDGET);

    assertEquals(1 + 10 * (2 * 5 + 1), new NaiveScorer(problem, plan).cost());
  }

  @Test
  void theMakespanBoundIsBetweenAnEqualShareOfTheWorkAndTheOptimum() {
    double bound = bound(shardedLayers());

    assertTrue(bound >= 411.0 / ACCELERATORS && bound <= 111, "the bound is " + bound);
  }
}
