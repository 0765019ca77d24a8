package dev.settle.planning;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares the scorer's arrays and queues with the definitions, written the slow way. */
class ScorerTest {
  private static final int TASKS = 40;
  private static final int DEVICES = 3;

  @Property(tries = 2000, seed = "19")
  void anyPlanHasTheValueAndBreaksTheRulesThatTheDefinitionsGive(
      @ForAll long seed, @ForAll Objective objective) {
    Problem problem = SmallProblems.of(seed, objective);
    Dice dice = new Dice(seed + 1);
    Plan plan = new Plan(plan(problem, dice).devices(), dice.shuffle(problem.topologicalOrder()));
    NaiveScorer naive = new NaiveScorer(problem, plan);

    Score score = Scorer.score(problem, plan);

    assertEquals(naive.value(), score.value());
    assertEquals(
        naive.brokenRules(), score.violations().stream().map(Violation::rule).collect(toSet()));
    assertEquals(naive.cost(), score.cost());
  }

  @Property(tries = 60, seed = "17")
  void aLoadPaysOnceForEachTensorThatCrosses(@ForAll long seed) {
    Problem problem = problem(new Dice(seed), Objective.MAX_LOAD);
    Plan plan = plan(problem, new Dice(seed + 1));

    Score score = Scorer.score(problem, plan);

    for (int device = 0; device < DEVICES; device++) {
      assertEquals(new NaiveScorer(problem, plan).load(device), score.usage().get(device).load());
    }
  }

  @Property(tries = 30, seed = "17")
  void tasksRunAsTheyArriveAndHoldTensorsWhileTheyAreUsed(@ForAll long seed) {
    Problem problem = problem(new Dice(seed), Objective.MAKESPAN);
    Plan plan = plan(problem, new Dice(seed + 1));
    NaiveScorer naive = new NaiveScorer(problem, plan);
    Scorer scorer = new Scorer(problem);
    scorer.score(plan(problem, new Dice(seed + 2)));

    Score score = scorer.score(plan);

    assertEquals(naive.spansByArrival(), score.spans());
    for (int device = 0; device < DEVICES; device++) {
      assertEquals(naive.memory(device), score.usage().get(device).memory());
    }
  }

  private static Problem problem(Dice dice, Objective objective) {
    ProblemBuilder builder = new ProblemBuilder("random");
    for (int task = 0; task < TASKS; task++) {
      builder.task(new Task("t" + task, 0, false), ProblemBuilder.ALONE);
    }
    for (int output = 0; output < 2 * TASKS; output++) {
      Tensor tensor = builder.tensor(dice.below(TASKS), dice.below(5), dice.below(5));
      IntStream.range(0, tensor.producer())
          .filter(any -> dice.chance(0.05))
          .forEach(reader -> builder.edge(tensor, reader));
    }
    Link link = new Link(0, 1);
    for (int device = 0; device < DEVICES; device++) {
      double[] times = IntStream.range(0, TASKS).mapToDouble(any -> dice.below(4)).toArray();
      builder.devices(List.of(new Device("d" + device, true, 1e9, link)), times, new BitSet());
    }
    builder.network((from, to) -> link);
    builder.runByTensorFlow(() -> new int[TASKS]);
    return builder.build(objective);
  }

  private static Plan plan(Problem problem, Dice dice) {
    return Plan.of(
        problem,
        IntStream.generate(() -> dice.below(problem.deviceCount()))
            .limit(problem.taskCount())
            .toArray());
  }
}
