package dev.settle.planning.bounds.latency;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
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
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.WorkLimit;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Memory is tight in these problems, and a CPU is slow enough to be worth it only at times. */
class SegmentDpTest {
  private static final Budget BUDGET = Budget.ofIterations(0);
  private static final double ROUNDING = 1e-6;
  private static final int TRIES = 150;

  @Test
  void solvesAGraphWithOneSourceAndOneSink() {
    for (int seed = 0; seed < TRIES; seed++) {
      Problem problem = random(seed, true);
      double optimum = optimum(problem);
      SegmentDp dp = SegmentDp.solve(problem, BUDGET);
      assertEquals(optimum, dp.lowerBound(), ROUNDING, problem.name());
      assertEquals(optimum, Scorer.score(problem, dp.plan().orElseThrow()).cost(), ROUNDING);
    }
  }

  /** Small segments make it leave out shortcuts, as it does in large graphs. */
  @Test
  void isNeverAboveTheOptimumWithSideInputsGroupsAndDroppedEdges() {
    int tight = 0;
    for (int seed = 0; seed < TRIES; seed++) {
      Problem problem = random(seed, false);
      double optimum = optimum(problem);
      for (int mostNodes : new int[] {2, 3, 5, Segment.MOST_NODES}) {
        double bound = SegmentDp.solve(problem, mostNodes, steps(Long.MAX_VALUE)).lowerBound();
        assertTrue(bound <= optimum + ROUNDING, problem.name() + " in segments of " + mostNodes);
        tight += bound >= optimum - ROUNDING ? 1 : 0;
      }
    }
    assertTrue(tight > TRIES / 2, "tight " + tight + " times");
  }

  @Test
  void hasItsBestBoundSoFarWhenStopped() {
    ProblemBuilder builder = tasks(31);
    for (int fork = 0; fork < 30; fork += 10) {
      Tensor input = builder.tensor(fork, 3, 0);
      for (int task = fork + 1; task < fork + 10; task++) {
        if ((task - fork) % 3 == 1) {
          builder.edge(input, task);
        }
        builder.edge(builder.tensor(task, 2, 0), (task - fork) % 3 == 0 ? fork + 10 : task + 1);
      }
    }
    Problem problem = build(builder, 6, 4, ones(31), 5);
    SegmentDp complete = SegmentDp.solve(problem, BUDGET);
    double optimum = Scorer.score(problem, complete.plan().orElseThrow()).cost();
    double[] bounds =
        IntStream.range(0, 28)
            .mapToDouble(i -> SegmentDp.solve(problem, 63, steps(1L << i)).lowerBound())
            .toArray();
    assertTrue(IntStream.range(1, bounds.length).allMatch(i -> bounds[i - 1] <= bounds[i]));
    assertTrue(Arrays.stream(bounds).anyMatch(bound -> 0 < bound && bound < optimum));
    assertEquals(optimum, bounds[bounds.length - 1], ROUNDING);
  }

  /** The first and last of 100 tasks share a tensor, so the graph has no cut vertex. */
  @Test
  void bothEndsPayForAShortcutThatIsLeftOut() {
    ProblemBuilder builder = tasks(100);
    Tensor shared = builder.tensor(0, 7, 0);
    builder.edge(shared, 1);
    builder.edge(shared, 99);
    IntStream.range(1, 99).forEach(task -> builder.edge(builder.tensor(task, 1, 0), task + 1));
    Problem problem = build(builder, 2, 50, ones(100), 1000);
    assertEquals(100 + 2 * (1 + 7), SegmentDp.solve(problem, BUDGET).lowerBound(), ROUNDING);
  }

  /** A shortcut makes one segment of a chain that needs an accelerator for each task. */
  @Test
  void opensAsManyBlocksInOneSegmentAsItNeeds() {
    ProblemBuilder builder = tasks(9);
    builder.edge(builder.tensor(0, 0, 0), 8);
    IntStream.range(0, 8).forEach(task -> builder.edge(builder.tensor(task, 1, 0), task + 1));
    Problem problem = build(builder, 9, 1, ones(9), 1000);
    assertEquals(9 + 2 * 8, SegmentDp.solve(problem, BUDGET).lowerBound(), ROUNDING);
  }

  @TestFactory
  Stream<DynamicTest> provesItsPlanWithinOnePercentOnThePublicGraphs() {
    Path folder = Corpus.path("research").resolve("latency");
    return Stream.of(
            "layer/bert24",
            "layer/gnmt",
            "layer/inceptionv3",
            "layer/resnet50",
            "operator/bert_l-3",
            "operator/bert_l-6",
            "operator/bert_l-12",
            "operator/resnet50")
        .map(
            name -> dynamicTest(name, () -> assertClose(folder.resolve(name + "_inference.json"))));
  }

  private static void assertClose(Path graph) {
    Problem problem = JsonGraph.read(graph, Goal.of(Objective.LATENCY)).problem();
    SegmentDp dp = SegmentDp.solve(problem, BUDGET);
    double value = Scorer.score(problem, dp.plan().orElseThrow()).cost();
    double bound = dp.lowerBound();
    assertTrue(0.99 * value <= bound && bound <= value + ROUNDING, bound + " for " + value);
  }

  /** Makes a deep graph. A {@code plain} one has no groups, and nothing outside its core. */
  private static Problem random(long seed, boolean plain) {
    Dice dice = new Dice(seed);
    ProblemBuilder builder = new ProblemBuilder("problem " + seed);
    int tasks = 5 + dice.below(4);
    for (int task = 0; task < tasks; task++) {
      int group = !plain && dice.chance(0.25) ? dice.below(2) : ProblemBuilder.ALONE;
      builder.task(new Task("t" + task, dice.below(3), false), group);
    }
    Tensor[] outputs = new Tensor[2 * tasks];
    Arrays.setAll(outputs, i -> builder.tensor(i / 2, dice.below(8), 0));
    BitSet read = new BitSet();
    for (int target = 1; target < tasks; target++) {
      int sure = plain || dice.chance(0.75) ? Math.max(0, target - 1 - dice.below(2)) : -1;
      for (int source = 0; source < target; source++) {
        boolean unread = plain && target == tasks - 1 && !read.get(source);
        if (source == sure || unread || dice.chance(0.15)) {
          builder.edge(outputs[2 * source + (dice.chance(0.2) ? 1 : 0)], target);
          read.set(source);
        }
      }
    }
    double[] times = IntStream.range(0, tasks).mapToDouble(t -> 1 + dice.below(5)).toArray();
    return build(builder, 1 + dice.below(5), 2 + dice.below(4), times, 2 + dice.below(12));
  }

  private static ProblemBuilder tasks(int count) {
    ProblemBuilder builder = new ProblemBuilder("tasks of size 1");
    for (int task = 0; task < count; task++) {
      builder.task(new Task("t" + task, 1, false), ProblemBuilder.ALONE);
    }
    return builder;
  }

  private static double[] ones(int count) {
    return IntStream.range(0, count).mapToDouble(task -> 1).toArray();
  }

  private static Problem build(
      ProblemBuilder builder, int accelerators, double memory, double[] times, double slowdown) {
    Device accelerator = new Device("accelerator", true, memory, new Link(0, 1));
    double[] cpuTimes = Arrays.stream(times).map(time -> time * slowdown).toArray();
    builder.devices(Collections.singletonList(Device.cpu("cpu")), cpuTimes, new BitSet());
    builder.devices(Collections.nCopies(accelerators, accelerator), times, new BitSet());
    return builder.build(Objective.LATENCY);
  }

  private static double optimum(Problem problem) {
    return BranchAndBound.solve(problem, steps(Long.MAX_VALUE)).lowerBound();
  }

  private static WorkLimit steps(long most) {
    return WorkLimit.atMost(BUDGET, most);
  }
}
