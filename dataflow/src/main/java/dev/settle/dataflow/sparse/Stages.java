package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The analyses of one solve, each after those that it reads.
 *
 * @param withReachability the deciders and what they read, which share one fixpoint
 * @param afterwards the rest, which are solved one by one
 */
public record Stages(List<Analysis<?>> withReachability, List<Analysis<?>> afterwards) {
  public static Stages of(List<Analysis<?>> wanted) {
    Set<Analysis<?>> all = new LinkedHashSet<>();
    wanted.forEach(analysis -> load(analysis, all));
    Set<Analysis<?>> together = new LinkedHashSet<>();
    for (Analysis<?> analysis : all) {
      if (analysis.decider().isPresent()) {
        load(analysis, together);
      }
    }
    for (Analysis<?> analysis : together) {
      if (analysis.direction() != Direction.FORWARD) {
        throw new IllegalArgumentException(
            "an analysis that decides branches cannot read " + analysis + ", which runs backward");
      }
    }
    all.removeAll(together);
    return new Stages(new ArrayList<>(together), new ArrayList<>(all));
  }

  /** An analysis can read only those made before it, so there is no cycle. */
  private static void load(Analysis<?> analysis, Set<Analysis<?>> loaded) {
    if (!loaded.contains(analysis)) {
      analysis.reads().forEach(other -> load(other, loaded));
      loaded.add(analysis);
    }
  }

  public boolean isConditional() {
    return !withReachability.isEmpty();
  }
}
