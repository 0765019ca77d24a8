package dev.settle.planning.exact;

import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import java.util.Optional;

/**
 * What an exact method established before it stopped.
 *
 * @param plan the best plan that it found
 * @param lowerBound no plan has a lower value; infinite if there is no feasible plan
 * @param complete whether it finished, so that the plan is optimal or there is none
 */
public record Proof(Optional<Plan> plan, double lowerBound, boolean complete) {
  static final Proof NOTHING = new Proof(Optional.empty(), 0, false);

  Plan optimum(String whyIncomplete, String whyNone) {
    if (!complete) {
      throw new NoPlanException(whyIncomplete);
    }
    return plan.orElseThrow(() -> new NoPlanException(whyNone));
  }
}
