package dev.settle.planning.baselines;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.Units;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts everything on the one device where that is best. What that device cannot run goes to the
 * first one that can.
 */
public final class OneDevice implements Planner {
  @Override
  public String name() {
    return "one-device";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Units units = Units.of(problem);
    List<Plan> plans = new ArrayList<>();
    for (int kind = 0; kind < problem.kindCount(); kind++) {
      plans.add(preferring(units, problem.firstOfKind(kind)));
    }
    return Scorer.best(problem, plans);
  }

  static Plan preferring(Units units, int preferred) {
    Problem problem = units.problem;
    int[] devices = new int[units.count];
    for (int unit = 0; unit < units.count; unit++) {
      devices[unit] = preferred;
      for (int kind = 0; kind < problem.kindCount(); kind++) {
        if (!units.supported[problem.kind(devices[unit])][unit]) {
          devices[unit] = problem.firstOfKind(kind);
        }
      }
    }
    return units.plan(devices);
  }
}
