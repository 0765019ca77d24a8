package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.Numbers;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Finds the plain reasons why a problem can have no feasible plan. */
public final class Infeasibility {
  private Infeasibility() {}

  /**
   * Checks that some device takes each group, and that all of them together have enough memory.
   *
   * @throws InputException naming the cause, if not
   */
  public static void require(Problem problem) {
    Units units = Units.of(problem);
    for (int unit = 0; unit < units.count; unit++) {
      if (units.leastTime(unit) == POSITIVE_INFINITY) {
        throw new InputException(problem.name(), "cannot fit: " + whyHomeless(units, unit));
      }
    }
    double needed = Arrays.stream(units.size).sum();
    double memory =
        IntStream.range(0, problem.deviceCount())
            .mapToDouble(d -> problem.device(d).memory())
            .sum();
    if (needed > memory * (1 + Budget.TOLERANCE)) {
      throw new InputException(
          problem.name(),
          "cannot fit: the nodes need %s bytes of memory, and all the devices have %s"
              .formatted(Numbers.plain(needed), Numbers.plain(memory)));
    }
  }

  private static String whyHomeless(Units units, int unit) {
    Problem problem = units.problem;
    int[] tasks = units.tasks[unit];
    String who = "node " + problem.task(tasks[0]).name();
    if (tasks.length > 1) {
      who += ", with the " + (tasks.length - 1) + " more that must share its device,";
    }
    OptionalDouble largest =
        IntStream.range(0, problem.deviceCount())
            .filter(device -> units.supported[problem.kind(device)][unit])
            .mapToDouble(device -> problem.device(device).memory())
            .max();
    if (largest.isEmpty()) {
      return who + " is not supported on any of the devices";
    }
    return "%s needs %s bytes of memory, and no device that can run it has more than %s"
        .formatted(who, Numbers.plain(units.size[unit]), Numbers.plain(largest.getAsDouble()));
  }
}
