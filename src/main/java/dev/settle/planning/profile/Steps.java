package dev.settle.planning.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Picks the steps of a model from a recording, which may hold other work too. */
final class Steps {
  private Steps() {}

  /** Returns them with the fastest first. If none matches at all, returns every step. */
  static List<Attribution> ofModel(Recording recording, ModelOps model) {
    List<Attribution> steps = bestAligned(recording, model);
    int mostOps = steps.stream().mapToInt(step -> step.matched(true).size()).max().orElseThrow();
    String slowest = slowestOp(steps);
    // A trace drops fast ops after some steps, and a branch may leave out the slowest op.
    return steps.stream()
        .filter(
            step -> mostOps == 0 || 2 * step.matched(true).size() > mostOps || has(step, slowest))
        .sorted(Comparator.comparingDouble(Attribution::seconds))
        .toList();
  }

  private static List<Attribution> bestAligned(Recording recording, ModelOps model) {
    Renames renames = new Renames();
    Programs programs = new Programs(recording, model);
    List<Attribution> best = List.of();
    double most = -1;
    for (Alignment alignment : Alignment.candidates(recording, model, renames, programs)) {
      List<Attribution> steps =
          recording.steps().stream()
              .map(step -> new Attribution(step, model, renames, programs, alignment))
              .toList();
      double matched = steps.stream().mapToDouble(step -> Tally.total(step.matched(true))).sum();
      if (matched > most) {
        most = matched;
        best = steps;
      }
    }
    return best;
  }

  private static String slowestOp(List<Attribution> steps) {
    Map<String, Double> seconds = new TreeMap<>();
    for (Attribution step : steps) {
      step.matched(true).forEach(tally -> seconds.merge(tally.name, tally.seconds(), Double::sum));
    }
    return seconds.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private static boolean has(Attribution step, String op) {
    return step.matched(true).stream().anyMatch(tally -> tally.name.equals(op));
  }
}
