package dev.settle.planning.score;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.Numbers;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score.Span;
import dev.settle.planning.score.Score.Usage;
import dev.settle.planning.score.Violation.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Checks and values plans. It keeps no state, and uses no code of any method. */
public final class Scorer {
  private Scorer() {}

  /**
   * Scores a plan under the problem's objective, in time about linear in the problem's size.
   *
   * @throws IllegalArgumentException if the plan is not one of this problem's tasks and devices
   */
  public static Score score(Problem problem, Plan plan) {
    requireMatch(problem, plan);
    List<Violation> violations = new ArrayList<>();
    checkGroups(problem, plan, violations);
    checkSupport(problem, plan, violations);
    Loads loads = new Loads(problem, plan);
    Timeline timeline =
        switch (problem.objective()) {
          case MAX_LOAD -> loads.beat();
          case MAX_LOAD_ORDERED -> {
            DeviceLine.check(problem, plan).ifPresent(violations::add);
            yield loads.beat();
          }
          case LATENCY -> Latency.timeline(problem, plan, loads);
          case MAKESPAN -> Makespan.timeline(problem, plan);
        };
    timeline.deadlock().ifPresent(cycle -> violations.add(new Violation(Rule.CYCLE, cycle)));

    double[] memory =
        Memory.peaks(problem, plan, timeline.spans().stream().mapToInt(Span::task).toArray());
    List<Usage> usage = new ArrayList<>();
    for (int d = 0; d < problem.deviceCount(); d++) {
      Device device = problem.device(d);
      double load = problem.objective() == Objective.MAKESPAN ? loads.work(d) : loads.total(d);
      usage.add(new Usage(device, loads.tasks(d), load, memory[d]));
      if (!device.holds(memory[d])) {
        String message =
            "%s holds %s bytes, over its memory cap of %s"
                .formatted(device.name(), Numbers.plain(memory[d]), Numbers.plain(device.memory()));
        violations.add(new Violation(Rule.MEMORY, message));
      }
    }
    return new Score(timeline.end(), List.copyOf(violations), List.copyOf(usage), timeline.spans());
  }

  /** Returns the plan of least {@link Score#cost}, and the first of those that tie. */
  public static Plan best(Problem problem, List<Plan> plans) {
    Plan best = plans.get(0);
    double least = POSITIVE_INFINITY;
    for (Plan plan : plans) {
      double cost = score(problem, plan).cost();
      if (cost < least) {
        least = cost;
        best = plan;
      }
    }
    return best;
  }

  private static void requireMatch(Problem problem, Plan plan) {
    int[] devices = plan.devices();
    if (devices.length != problem.taskCount()) {
      throw new IllegalArgumentException(
          "the plan has " + devices.length + " tasks, not " + problem.taskCount());
    }
    for (int device : devices) {
      if (device < 0 || device >= problem.deviceCount()) {
        throw new IllegalArgumentException(
            "the plan uses device " + device + ", which does not exist");
      }
    }
  }

  private static void checkGroups(Problem problem, Plan plan, List<Violation> violations) {
    int[] firstMember = new int[problem.groupCount()];
    Arrays.fill(firstMember, -1);
    for (int task = 0; task < problem.taskCount(); task++) {
      int first = firstMember[problem.group(task)];
      if (first < 0) {
        firstMember[problem.group(task)] = task;
      } else if (plan.device(first) != plan.device(task)) {
        String message =
            "%s and %s must be colocated, as they share a colour class or group"
                .formatted(placed(problem, plan, first), placed(problem, plan, task));
        violations.add(new Violation(Rule.COLOCATION, message));
      }
    }
  }

  private static void checkSupport(Problem problem, Plan plan, List<Violation> violations) {
    for (int task = 0; task < problem.taskCount(); task++) {
      if (!problem.supports(task, plan.device(task))) {
        String message = placed(problem, plan, task) + " is not supported on that device";
        violations.add(new Violation(Rule.UNSUPPORTED, message));
      }
    }
  }

  static String placed(Problem problem, Plan plan, int task) {
    return "node " + problem.task(task).name() + " on " + problem.device(plan.device(task)).name();
  }
}
