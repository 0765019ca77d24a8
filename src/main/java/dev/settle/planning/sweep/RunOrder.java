package dev.settle.planning.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Orders a shard's open runs so that few of them wait for a bound, or prove one a second time. */
final class RunOrder {
  /** A trial, with the problem that it belongs to. */
  record Run(ProblemRuns problem, Trial trial) {}

  private RunOrder() {}

  /**
   * Each shard starts at a problem of its own, and so finds most other bounds stored by the time it
   * comes to them. A problem's first run, which proves the bound, goes ahead of the rest by as many
   * problems as there are other jobs.
   */
  static List<Run> of(List<ProblemRuns> problems, Predicate<Trial> isOwn, Shard shard, int jobs) {
    List<ProblemRuns> rotated = new ArrayList<>(problems);
    Collections.rotate(rotated, -shard.start(problems.size()));
    List<List<Run>> open =
        rotated.stream()
            .map(
                problem ->
                    problem.open(isOwn).stream().map(trial -> new Run(problem, trial)).toList())
            .filter(runs -> !runs.isEmpty())
            .toList();
    List<Run> order = new ArrayList<>();
    int begun = 0;
    for (int index = 0; index < open.size(); index++) {
      while (begun < Math.min(open.size(), index + jobs)) {
        order.add(open.get(begun++).get(0));
      }
      order.addAll(open.get(index).subList(1, open.get(index).size()));
    }
    return order;
  }
}
