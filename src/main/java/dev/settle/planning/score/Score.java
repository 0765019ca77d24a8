package dev.settle.planning.score;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The verdict on a plan.
 *
 * @param value the objective's value, which an infeasible plan has too unless it can never finish
 * @param usage what each device is given
 * @param spans when each task runs; under the load objectives, within one beat of the pipeline
 */
public record Score(
    OptionalDouble value, List<Violation> violations, List<Usage> usage, List<Span> spans) {
  /** What must be said wherever a value is shown. */
  public static final String CAVEAT = "a prediction of the cost model, not a measurement";

  /**
   * A device's number of tasks, the time for which it is busy, and the most bytes that it holds.
   */
  public record Usage(Device device, int tasks, double load, double memory) {}

  /** The time during which a device runs a task. */
  public record Span(int task, int device, double start, double finish) {}

  /** Returns whether the plan breaks no rule. */
  public boolean feasible() {
    return violations.isEmpty();
  }

  /** Returns the value if the plan is feasible, and otherwise infinity. */
  public double cost() {
    return feasible() ? value.orElseThrow() : POSITIVE_INFINITY;
  }
}
