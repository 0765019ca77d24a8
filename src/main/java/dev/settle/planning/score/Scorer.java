package dev.settle.planning.score;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.Numbers;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score.Usage;
import dev.settle.planning.score.Violation.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Checks and values plans, each from scratch. It uses no code of any method. Immutable, so threads
 * may share one.
 */
public final class Scorer {
  private final Problem problem;
  private final Wiring wiring;
  private final Optional<DeviceLine> line;

  /** Makes the scorer of a problem, which is quicker for many plans than the static method. */
  public Scorer(Problem problem) {
    this.problem = problem;
    wiring = new Wiring(problem);
    boolean isOrdered = problem.objective() == Objective.MAX_LOAD_ORDERED;
    line = isOrdered ? Optional.of(new DeviceLine(problem)) : Optional.empty();
  }

  /** Scores one plan of a problem, as {@link #score(Plan)} does. */
  public static Score score(Problem problem, Plan plan) {
    return new Scorer(problem).score(plan);
  }

  /**
   * Scores a plan under the problem's objective, in time about linear in the problem's size.
   *
   * @throws IllegalArgumentException if the plan is not one of this problem's tasks and devices
   */
  public Score score(Plan plan) {
    int[] devices = plan.devices();
    requireMatch(devices);
    List<Violation> violations = new ArrayList<>();
    checkGroups(devices, violations);
    checkSupport(devices, violations);
    line.flatMap(rule -> rule.check(devices)).ifPresent(violations::add);
    Loads loads = new Loads(problem, wiring, devices);
    Timeline timeline =
        switch (problem.objective()) {
          case MAX_LOAD, MAX_LOAD_ORDERED -> loads.beat();
          case LATENCY -> Latency.timeline(problem, wiring, devices, loads);
          case MAKESPAN -> {
            Makespan makespan = new Makespan(problem, wiring, devices, loads.times());
            yield problem.followsOrder() ? makespan.inOrder(plan.order()) : makespan.byArrival();
          }
        };
    timeline.deadlock().ifPresent(violations::add);

    double[] memory = Memory.peaks(problem, wiring, devices, timeline.order());
    List<Usage> usage = new ArrayList<>();
    for (int d = 0; d < problem.deviceCount(); d++) {
      usage.add(new Usage(problem.device(d), loads.tasks(d), loads.total(d), memory[d]));
    }
    checkMemory(usage, violations);
    return new Score(
        timeline.end(),
        Collections.unmodifiableList(violations),
        Collections.unmodifiableList(usage),
        timeline.spans(devices, loads.times()));
  }

  /** Returns the plan of least {@link Score#cost}, and the first of those that tie. */
  public static Plan best(Problem problem, List<Plan> plans) {
    Scorer scorer = new Scorer(problem);
    Plan best = plans.get(0);
    double least = POSITIVE_INFINITY;
    for (Plan plan : plans) {
      double cost = scorer.score(plan).cost();
      if (cost < least) {
        least = cost;
        best = plan;
      }
    }
    return best;
  }

  private void requireMatch(int[] devices) {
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

  private void checkGroups(int[] devices, List<Violation> violations) {
    for (int task = 0; task < devices.length; task++) {
      int first = wiring.firstOfGroup[task];
      if (devices[first] != devices[task]) {
        violations.add(parted(devices, first, task));
      }
    }
  }

  private Violation parted(int[] devices, int first, int second) {
    return new Violation(
        Rule.COLOCATION,
        () ->
            placed(problem, devices, first)
                + " and "
                + placed(problem, devices, second)
                + " must be colocated, as they share a colour class or group");
  }

  private void checkSupport(int[] devices, List<Violation> violations) {
    for (int task = 0; task < devices.length; task++) {
      if (!problem.supports(task, devices[task])) {
        violations.add(unsupported(devices, task));
      }
    }
  }

  private Violation unsupported(int[] devices, int task) {
    return new Violation(
        Rule.UNSUPPORTED,
        () -> placed(problem, devices, task) + " is not supported on that device");
  }

  private static void checkMemory(List<Usage> usage, List<Violation> violations) {
    for (Usage used : usage) {
      if (!used.device().holds(used.memory())) {
        violations.add(new Violation(Rule.MEMORY, () -> overflow(used.device(), used.memory())));
      }
    }
  }

  private static String overflow(Device device, double bytes) {
    return "%s holds %s bytes, over its memory cap of %s"
        .formatted(device.name(), Numbers.plain(bytes), Numbers.plain(device.memory()));
  }

  static String placed(Problem problem, int[] devices, int task) {
    return "node " + problem.task(task).name() + " on " + problem.device(devices[task]).name();
  }
}
