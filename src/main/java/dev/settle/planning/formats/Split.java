package dev.settle.planning.formats;

import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * A placement as a file gave it, which may break rules that a {@link Plan} cannot.
 *
 * @param problem the problem, with extra devices if the file uses more than there are
 * @param plan the plan, unless some task has no device
 * @param faults the violations that showed while reading
 */
public record Split(Problem problem, Optional<Plan> plan, List<Violation> faults) {
  /**
   * Returns the plan, for the problem as it was before reading.
   *
   * @throws InfeasiblePlanException if there is a fault, so that no such plan stands for the file
   */
  public Plan requirePlan() {
    if (!faults.isEmpty()) {
      throw new InfeasiblePlanException(faults.get(0).message());
    }
    return plan.orElseThrow();
  }

  /** Scores the plan, and lists the faults before the other violations. */
  public Score score() {
    if (plan.isEmpty()) {
      return new Score(OptionalDouble.empty(), faults, List.of(), List.of());
    }
    Score score = Scorer.score(problem, plan.get());
    List<Violation> all = Stream.concat(faults.stream(), score.violations().stream()).toList();
    return new Score(score.value(), all, score.usage(), score.spans());
  }
}
