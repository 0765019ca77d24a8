package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.score.Scorer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Random problems with every feature, small enough to solve by trying every plan. */
public final class SmallProblems {
  private SmallProblems() {}

  /** Makes the problem of a seed. Costs are small whole numbers, so ties and zeros are common. */
  public static Problem of(long seed, Objective objective) {
    Dice dice = new Dice(seed);
    ProblemBuilder builder = new ProblemBuilder("problem " + seed);
    boolean model = dice.chance(0.3);
    int tasks = 1 + dice.below(objective == Objective.MAKESPAN && !model ? 5 : 6);
    int firstBackward = dice.chance(0.3) ? dice.below(tasks) : tasks;
    for (int task = 0; task < tasks; task++) {
      int group = dice.chance(0.25) ? dice.below(2) : ProblemBuilder.ALONE;
      builder.task(new Task("t" + task, dice.below(4), task >= firstBackward), group);
    }
    addEdges(builder, tasks, model && objective == Objective.MAKESPAN, dice);
    addDevices(builder, tasks, model ? 1 : 0, dice);
    if (model) {
      builder.runByTensorFlow(() -> new int[tasks]);
    }
    return builder.build(objective);
  }

  private static void addEdges(ProblemBuilder builder, int tasks, boolean takeMemory, Dice dice) {
    double density = dice.fraction() * 0.6;
    for (int source = 0; source < tasks; source++) {
      for (int output = dice.below(2); output >= 0; output--) {
        Tensor tensor = builder.tensor(source, dice.below(6), takeMemory ? dice.below(2) : 0);
        for (int target = source + 1; target < tasks; target++) {
          if (dice.chance(density)) {
            builder.edge(tensor, target);
          }
        }
      }
    }
  }

  private static void addDevices(ProblemBuilder builder, int tasks, double overhead, Dice dice) {
    boolean[] idle = new boolean[tasks];
    IntStream.range(0, tasks).forEach(task -> idle[task] = dice.chance(0.25));
    int devices = 1 + dice.below(3);
    for (int added = 0; added < devices; ) {
      int alike = 1 + dice.below(devices - added);
      double memory = dice.chance(0.5) ? POSITIVE_INFINITY : 2 + dice.below(8);
      Device device = new Device("d" + added, dice.chance(0.7), memory, link(dice));
      BitSet unsupported = new BitSet();
      IntStream.range(0, tasks).forEach(task -> unsupported.set(task, dice.chance(0.08)));
      double[] times =
          IntStream.range(0, tasks).mapToDouble(t -> idle[t] ? 0 : dice.below(10)).toArray();
      List<Device> copies =
          IntStream.range(added, added + alike)
              .mapToObj(d -> new Device("d" + d, device.accelerator(), memory, device.host()))
              .toList();
      builder.devices(copies, times, unsupported);
      added += alike;
    }
    List<Link> links = List.of(link(dice), link(dice), withOverhead(link(dice), overhead));
    boolean uniform = dice.chance(0.5);
    builder.network((from, to) -> links.get(uniform ? 0 : from + to - 1));
  }

  private static Link withOverhead(Link link, double overhead) {
    return new Link(link.latency(), link.bandwidth(), overhead);
  }

  private static Link link(Dice dice) {
    return new Link(dice.below(2), 1 << dice.below(3));
  }

  /** Scores every assignment, in every running order where that matters. */
  static double optimum(Problem problem) {
    boolean ordered = problem.objective() == Objective.MAKESPAN && problem.followsOrder();
    List<int[]> orders = new ArrayList<>();
    if (ordered) {
      addOrders(problem, List.of(), orders);
    } else {
      orders.add(problem.topologicalOrder());
    }
    double best = POSITIVE_INFINITY;
    int[] devices = new int[problem.taskCount()];
    do {
      for (int[] order : orders) {
        best = Math.min(best, Scorer.score(problem, new Plan(devices, order)).cost());
      }
    } while (advance(devices, problem.deviceCount()));
    return best;
  }

  /** Counts up by one, and returns false when the digits are back at zero. */
  static boolean advance(int[] digits, int base) {
    for (int i = 0; i < digits.length; i++) {
      digits[i] = (digits[i] + 1) % base;
      if (digits[i] > 0) {
        return true;
      }
    }
    return false;
  }

  private static void addOrders(Problem problem, List<Integer> prefix, List<int[]> orders) {
    if (prefix.size() == problem.taskCount()) {
      orders.add(prefix.stream().mapToInt(task -> task).toArray());
    }
    for (int task = 0; task < problem.taskCount(); task++) {
      if (!prefix.contains(task)
          && problem.inputs(task).stream().allMatch(edge -> prefix.contains(edge.source()))) {
        List<Integer> longer = new ArrayList<>(prefix);
        longer.add(task);
        addOrders(problem, longer, orders);
      }
    }
  }
}
