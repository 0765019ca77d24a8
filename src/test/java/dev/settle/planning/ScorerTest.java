package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.score.Score;
import dev.settle.planning.score.Score.Span;
import dev.settle.planning.score.Scorer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares the scorer's arrays and queues with the definitions, written the slow way. */
class ScorerTest {
  private static final int TASKS = 40;
  private static final int DEVICES = 3;

  @Property(tries = 60, seed = "17")
  void aLoadPaysOnceForEachTensorThatCrosses(@ForAll long seed) {
    Problem problem = problem(new Dice(seed), Objective.MAX_LOAD);
    Plan plan = plan(problem, new Dice(seed + 1));

    Score score = Scorer.score(problem, plan);

    for (int device = 0; device < DEVICES; device++) {
      int here = device;
      double work =
          IntStream.range(0, TASKS)
              .filter(task -> plan.device(task) == here)
              .mapToDouble(task -> problem.time(task, here))
              .sum();
      double transfers =
          problem.edges().stream()
              .filter(e -> (plan.device(e.source()) == here) != (plan.device(e.target()) == here))
              .map(Edge::tensor)
              .distinct()
              .mapToDouble(Tensor::bytes)
              .sum();
      assertEquals(work + transfers, score.usage().get(device).load());
    }
  }

  @Property(tries = 60, seed = "17")
  void tasksRunAsTheyArriveAndHoldTensorsWhileTheyAreUsed(@ForAll long seed) {
    Problem problem = problem(new Dice(seed), Objective.MAKESPAN);
    Plan plan = plan(problem, new Dice(seed + 1));
    Scorer scorer = new Scorer(problem);
    scorer.score(plan(problem, new Dice(seed + 2)));

    Score score = scorer.score(plan);

    List<Span> spans = schedule(problem, plan);
    assertEquals(spans, score.spans());
    for (int device = 0; device < DEVICES; device++) {
      int here = device;
      List<Integer> queue = spans.stream().filter(s -> s.device() == here).map(Span::task).toList();
      assertEquals(peak(problem, queue), score.usage().get(device).memory());
    }
  }

  private static List<Span> schedule(Problem problem, Plan plan) {
    Span[] ran = new Span[TASKS];
    double[] free = new double[DEVICES];
    List<Span> spans = new ArrayList<>();
    while (spans.size() < TASKS) {
      int next =
          IntStream.range(0, TASKS)
              .filter(task -> ran[task] == null)
              .filter(task -> problem.inputs(task).stream().allMatch(e -> ran[e.source()] != null))
              .boxed()
              .min(Comparator.comparingDouble(task -> arrival(problem, plan, ran, task)))
              .orElseThrow();
      int device = plan.device(next);
      double start = Math.max(free[device], arrival(problem, plan, ran, next));
      free[device] = start + problem.time(next, device);
      ran[next] = new Span(next, device, start, free[device]);
      spans.add(ran[next]);
    }
    return spans;
  }

  private static double arrival(Problem problem, Plan plan, Span[] ran, int task) {
    double latest = 0;
    for (Edge edge : problem.inputs(task)) {
      Span source = ran[edge.source()];
      double transfer = problem.transfer(edge, source.device(), plan.device(task));
      latest = Math.max(latest, source.finish() + transfer);
    }
    return latest;
  }

  private static double peak(Problem problem, List<Integer> queue) {
    double[] held = new double[queue.size() + 1];
    for (Tensor tensor : problem.tensors()) {
      BitSet uses = new BitSet();
      problem.outputs(tensor.producer()).stream()
          .filter(edge -> edge.tensor().equals(tensor))
          .flatMapToInt(edge -> IntStream.of(edge.source(), edge.target()))
          .filter(queue::contains)
          .forEach(task -> uses.set(queue.indexOf(task)));
      for (int at = Math.max(0, uses.nextSetBit(0)); at < uses.length(); at++) {
        held[at] += tensor.memory();
      }
    }
    return IntStream.range(0, held.length).mapToDouble(at -> held[at]).max().orElseThrow();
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
    return Plan.of(problem, IntStream.range(0, TASKS).map(any -> dice.below(DEVICES)).toArray());
  }
}
