package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.bounds.Bounds;
import dev.settle.planning.bounds.latency.SegmentDp;
import dev.settle.planning.exact.IdealDp;
import dev.settle.planning.exact.LinearDp;
import dev.settle.planning.run.Auto;
import dev.settle.planning.search.LocalSearch;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Graphs with a task for each layer of a network, on accelerators too small to hold it all and a
 * slow CPU. Their optima come from searches that share no code with the planners or the scorer.
 */
class LayerGraphTest {
  private static final double ROUNDING = 1e-6;
  private static final Budget BUDGET = Budget.ofIterations(0).withThreads(1);
  private static final int CPU_SLOWDOWN = 6;

  /** Training adds a task to each layer's group, which takes twice as long and holds nothing. */
  private record Layer(int time, int size, int bytes) {}

  /** A chain of layers, in which a stage is a range. */
  private record Chain(List<Layer> layers, boolean trains, int accelerators, int memory) {
    static Chain random(long seed, boolean trains) {
      Dice dice = new Dice(seed);
      int accelerators = 3 + dice.below(4);
      List<Layer> layers = randomLayers(dice, 40);
      int total = layers.stream().mapToInt(Layer::size).sum();
      return new Chain(layers, trains, accelerators, total / accelerators + dice.below(8));
    }

    Problem problem(Objective objective) {
      int[][] inputs = new int[layers.size()][];
      Arrays.setAll(inputs, layer -> layer == 0 ? new int[0] : new int[] {layer - 1});
      return network(layers, inputs, trains)
          .accelerators(accelerators, memory)
          .cpu(CPU_SLOWDOWN)
          .build(objective);
    }

    double work(int from, int to) {
      return (trains ? 3 : 1) * layers.subList(from, to).stream().mapToInt(Layer::time).sum();
    }

    double onAccelerator(int from, int to) {
      int size = layers.subList(from, to).stream().mapToInt(Layer::size).sum();
      return size > memory ? POSITIVE_INFINITY : work(from, to) + cut(from) + cut(to);
    }

    /** The earlier layer's output crosses a cut, and in training the later one's gradient. */
    double cut(int at) {
      if (at == 0 || at == layers.size()) {
        return 0;
      }
      return layers.get(at - 1).bytes + (trains ? layers.get(at).bytes : 0);
    }

    /** Each accelerator takes one range, and so does the CPU. */
    double leastOrderedLoad() {
      double[][][] best = new double[layers.size() + 1][accelerators + 1][2];
      for (int to = 1; to <= layers.size(); to++) {
        for (int gpus = 0; gpus <= accelerators; gpus++) {
          for (int cpus = 0; cpus <= 1; cpus++) {
            double least = POSITIVE_INFINITY;
            for (int from = 0; from < to; from++) {
              if (gpus > 0) {
                double load = Math.max(best[from][gpus - 1][cpus], onAccelerator(from, to));
                least = Math.min(least, load);
              }
              if (cpus > 0) {
                double load = Math.max(best[from][gpus][0], CPU_SLOWDOWN * work(from, to));
                least = Math.min(least, load);
              }
            }
            best[to][gpus][cpus] = least;
          }
        }
      }
      return best[layers.size()][accelerators][1];
    }

    /** Each accelerator takes one range, the CPU any layers, and their times add up. */
    double leastLatency() {
      double[][] best = new double[layers.size() + 1][accelerators + 1];
      for (int to = 1; to <= layers.size(); to++) {
        for (int gpus = 0; gpus <= accelerators; gpus++) {
          double least = best[to - 1][gpus] + CPU_SLOWDOWN * work(to - 1, to);
          for (int from = 0; from < to && gpus > 0; from++) {
            least = Math.min(least, best[from][gpus - 1] + onAccelerator(from, to));
          }
          best[to][gpus] = least;
        }
      }
      return best[layers.size()][accelerators];
    }
  }

  @Property(tries = 20, seed = "1")
  void aChainIsCutIntoItsBestPipeline(@ForAll long seed, @ForAll boolean trains) {
    Chain chain = Chain.random(seed, trains);
    Problem problem = chain.problem(Objective.MAX_LOAD_ORDERED);
    double optimum = chain.leastOrderedLoad();

    for (Planner method : List.of(new IdealDp(), new LinearDp(), new Auto())) {
      assertEquals(optimum, cost(problem, method.plan(problem, BUDGET)), ROUNDING, method.name());
    }
    assertEquals(optimum, Bounds.lower(problem, BUDGET), ROUNDING);
  }

  @Property(tries = 20, seed = "2")
  void aChainGetsItsLeastLatencyWithAProof(@ForAll long seed) {
    Chain chain = Chain.random(seed, false);
    Problem problem = chain.problem(Objective.LATENCY);
    double optimum = chain.leastLatency();

    SegmentDp solved = SegmentDp.solve(problem, BUDGET);

    assertEquals(optimum, cost(problem, solved.plan().orElseThrow()), ROUNDING);
    assertEquals(optimum, solved.lowerBound(), ROUNDING);
    assertEquals(optimum, cost(problem, new Auto().plan(problem, BUDGET)), ROUNDING);
  }

  @Property(tries = 6, seed = "3")
  void branchesAndSkipsGetTheLeastLoad(@ForAll long seed, @ForAll boolean trains) {
    Problem problem = branching(seed, trains, Objective.MAX_LOAD);
    double optimum = assertSolved(problem);

    Plan found = new LocalSearch().plan(problem, Budget.ofIterations(8000).withThreads(1));
    assertEquals(optimum, cost(problem, found), ROUNDING);
  }

  @Property(tries = 6, seed = "4")
  void branchesAndSkipsGetTheBestPipeline(@ForAll long seed, @ForAll boolean trains) {
    Problem problem = branching(seed, trains, Objective.MAX_LOAD_ORDERED);
    double optimum = assertSolved(problem);

    assertEquals(optimum, cost(problem, new IdealDp().plan(problem, BUDGET)), ROUNDING);
  }

  @Property(tries = 6, seed = "5")
  void branchesAndSkipsGetTheLeastLatency(@ForAll long seed) {
    assertSolved(branching(seed, false, Objective.LATENCY));
  }

  /** Holds the default method and the relaxed bound to the optimum, which it returns. */
  private static double assertSolved(Problem problem) {
    double optimum = optimumOfAllAssignments(problem);
    double bound = Bounds.relaxed(problem, BUDGET);

    assertEquals(optimum, cost(problem, new Auto().plan(problem, BUDGET)), ROUNDING);
    assertTrue(bound <= optimum + ROUNDING && bound > 0.6 * optimum, bound + " for " + optimum);
    return optimum;
  }

  /** A stem, two branches that join as in Inception, and a residual connection to the head. */
  private static Problem branching(long seed, boolean trains, Objective objective) {
    int[][] inputs = {{}, {0}, {1}, {0}, {2, 3}, {4}, {4, 5}};
    List<Layer> layers = randomLayers(new Dice(seed), inputs.length);
    int memory = layers.stream().mapToInt(Layer::size).sum() / 2 + 1;
    return network(layers, inputs, trains)
        .accelerators(2, memory)
        .cpu(CPU_SLOWDOWN)
        .build(objective);
  }

  private static List<Layer> randomLayers(Dice dice, int count) {
    return Stream.generate(() -> new Layer(1 + dice.below(20), 1 + dice.below(5), dice.below(9)))
        .limit(count)
        .toList();
  }

  private static Sketch network(List<Layer> layers, int[][] inputs, boolean trains) {
    Sketch sketch = new Sketch();
    for (int i = 0; i < layers.size(); i++) {
      Layer layer = layers.get(i);
      String[] read = IntStream.of(inputs[i]).mapToObj(input -> "f" + input).toArray(String[]::new);
      sketch.add(new Task("f" + i, layer.size, false), i, layer.time, layer.bytes, read);
    }
    for (int i = layers.size() - 1; i >= 0 && trains; i--) {
      int own = i;
      Stream<String> gradients =
          IntStream.range(0, layers.size())
              .filter(reader -> IntStream.of(inputs[reader]).anyMatch(input -> input == own))
              .mapToObj(reader -> "b" + reader);
      String[] read = Stream.concat(Stream.of("f" + i), gradients).toArray(String[]::new);
      Layer layer = layers.get(i);
      sketch.add(new Task("b" + i, 0, true), i, 2 * layer.time, layer.bytes, read);
    }
    return sketch;
  }

  private static double optimumOfAllAssignments(Problem problem) {
    double best = POSITIVE_INFINITY;
    int[] homes = new int[problem.groupCount()];
    do {
      int[] devices = new int[problem.taskCount()];
      Arrays.setAll(devices, task -> homes[problem.group(task)]);
      best = Math.min(best, cost(problem, Plan.of(problem, devices)));
    } while (SmallProblems.advance(homes, problem.deviceCount()));
    return best;
  }

  private static double cost(Problem problem, Plan plan) {
    return new NaiveScorer(problem, plan).cost();
  }
}
