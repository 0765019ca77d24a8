package dev.settle.planning.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A table with a line for each problem and a column for each method, in plain text.
 *
 * @param totals the lines that sum up each method
 */
record MethodTable(
    String title,
    Optional<String> warning,
    String caption,
    Line head,
    List<Line> body,
    List<Line> totals) {
  /** The text under one method, which is set in bold if it is the best of its line. */
  record Entry(String text, boolean best) {}

  /** A problem's name and bound, or a heading and a blank, and then an entry for each method. */
  record Line(String name, String bound, List<Entry> entries) {}

  static MethodTable of(Comparison comparison, Conditions conditions) {
    List<Line> body = new ArrayList<>();
    for (Instance instance : comparison.instances) {
      String name = instance.name() + (instance.inMilliseconds() ? " (ms)" : "");
      OptionalDouble bound = instance.bound();
      body.add(
          new Line(
              name,
              bound.isPresent() ? Digits.of(bound.getAsDouble()) : "none",
              entries(comparison, method -> value(comparison, instance, method))));
    }
    List<Line> totals =
        List.of(
            new Line(
                "Problems solved",
                "",
                entries(comparison, method -> plain(comparison.coverage(method)))),
            new Line(
                "Ratio to the best", "", entries(comparison, method -> ratio(comparison, method))),
            new Line(
                "Time to plan (s)",
                "",
                entries(comparison, method -> plain(time(comparison, method)))));
    Line head =
        new Line(
            "Graph",
            "Lower bound",
            entries(comparison, method -> plain(comparison.methods.get(method))));
    return new MethodTable(
        "Predicted " + comparison.objective,
        conditions.warning(),
        caption(comparison, conditions),
        head,
        body,
        totals);
  }

  private static String caption(Comparison comparison, Conditions conditions) {
    boolean hasOwnUnits =
        comparison.instances.stream().anyMatch(instance -> !instance.inMilliseconds());
    return "Lower is better. A value is the mean over the seeds, \u00b1 the standard deviation if they differ."
        + (hasOwnUnits ? " A graph without a unit keeps that of its file." : "")
        + " A method solves a problem if every seed gives a feasible plan."
        + (comparison.isFinished() ? " Bold marks the best of those that do." : "")
        + " The ratio is a geometric mean, and the time is the method's own mean over its feasible plans. "
        + comparison.scope()
        + " "
        + conditions.setup();
  }

  private static List<Entry> entries(Comparison comparison, IntFunction<Entry> entry) {
    return IntStream.range(0, comparison.methods.size()).mapToObj(entry).toList();
  }

  private static Entry plain(String text) {
    return new Entry(text, false);
  }

  private static Entry value(Comparison comparison, Instance instance, int method) {
    Cell cell = instance.cells().get(method);
    return new Entry(cell.qualify(cell.meanAndDeviation()), comparison.isBest(instance, method));
  }

  private static Entry ratio(Comparison comparison, int method) {
    OptionalDouble ratio = comparison.meanRatio(method);
    return ratio.isEmpty()
        ? plain("not ranked")
        : new Entry(Digits.of(ratio.getAsDouble()), comparison.isBestOverall(method));
  }

  private static String time(Comparison comparison, int method) {
    List<Cell> cells =
        comparison.finished.stream().map(instance -> instance.cells().get(method)).toList();
    if (cells.stream().anyMatch(cell -> cell.seconds().size() < cell.values().size())) {
      return "not recorded";
    }
    OptionalDouble mean =
        cells.stream()
            .flatMap(cell -> cell.seconds().stream())
            .mapToDouble(Double::doubleValue)
            .average();
    return mean.isPresent() ? Digits.rough(mean.getAsDouble()) : "none";
  }
}
