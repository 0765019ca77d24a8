package dev.settle.planning.score;

import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.util.BitSet;
import java.util.Optional;

/** The extra rule of {@code max-load-ordered}. */
final class DeviceLine {
  private DeviceLine() {}

  /** Returns a violation if every line of the devices has an ordering edge pointing backwards. */
  static Optional<Violation> check(Problem problem, Plan plan) {
    BitSet hasForwardTask = new BitSet();
    for (int task = 0; task < problem.taskCount(); task++) {
      if (!problem.task(task).backward()) {
        hasForwardTask.set(problem.group(task));
      }
    }
    Precedence line = new Precedence(new double[problem.deviceCount()]);
    for (Edge edge : problem.edges()) {
      int from = plan.device(edge.source());
      int to = plan.device(edge.target());
      boolean backward = problem.task(edge.source()).backward();
      if (from == to || backward != problem.task(edge.target()).backward()) {
        continue;
      }
      if (!backward) {
        line.add(from, to, 0);
      } else if (!hasForwardTask.get(problem.group(edge.source()))
          || !hasForwardTask.get(problem.group(edge.target()))) {
        line.add(to, from, 0);
      }
    }
    if (line.solve()) {
      return Optional.empty();
    }
    String cycle = line.cycle(device -> problem.device(device).name());
    return Optional.of(
        new Violation(
            Violation.Rule.ORDER, "the devices cannot be ordered; there is a cycle: " + cycle));
  }
}
