package dev.settle.planning.score;

import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The extra rule of {@code max-load-ordered}. */
final class DeviceLine {
  private final Problem problem;

  /** The ends of each ordering edge. The earlier task's device must not come after the later's. */
  private final IntArrayList earlier = new IntArrayList();

  private final IntArrayList later = new IntArrayList();

  DeviceLine(Problem problem) {
    this.problem = problem;
    BitSet hasForwardTask = new BitSet();
    for (int task = 0; task < problem.taskCount(); task++) {
      if (!problem.task(task).backward()) {
        hasForwardTask.set(problem.group(task));
      }
    }
    for (Edge edge : problem.edges()) {
      boolean backward = problem.task(edge.source()).backward();
      if (backward != problem.task(edge.target()).backward()) {
        continue;
      }
      if (!backward) {
        earlier.add(edge.source());
        later.add(edge.target());
      } else if (!hasForwardTask.get(problem.group(edge.source()))
          || !hasForwardTask.get(problem.group(edge.target()))) {
        earlier.add(edge.target());
        later.add(edge.source());
      }
    }
  }

  /** Returns a violation if every line of the devices has an ordering edge pointing backwards. */
  Optional<Violation> check(int[] devices) {
    Precedence line = new Precedence(new double[problem.deviceCount()], earlier.size());
    for (int edge = 0; edge < earlier.size(); edge++) {
      int from = devices[earlier.get(edge)];
      int to = devices[later.get(edge)];
      if (from != to) {
        line.add(from, to, 0);
      }
    }
    if (line.solve()) {
      return Optional.empty();
    }
    return Optional.of(
        new Violation(
            Violation.Rule.ORDER,
            () ->
                "the devices cannot be ordered; there is a cycle: "
                    + line.cycle(device -> problem.device(device).name())));
  }
}
