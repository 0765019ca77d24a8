package dev.settle.planning.comparison;

import dev.settle.planning.comparison.BarPanel.Bar;
import dev.settle.planning.comparison.BarPanel.Fill;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;

/** Draws the methods as bars: on each problem of an objective, and overall in a summary. */
final class BarCharts {
  private static final String BEYOND = " An arrow marks a bar or whisker that runs past its axis.";

  private BarCharts() {}

  static String values(Comparison comparison, Conditions conditions) {
    Svg svg = new Svg("Predicted " + comparison.objective, conditions);
    for (Instance instance : comparison.instances) {
      List<Bar> bars = new ArrayList<>();
      for (int method = 0; method < comparison.methods.size(); method++) {
        bars.add(value(comparison, instance, method));
      }
      String unit = instance.inMilliseconds() ? " (ms)" : " (the graph's unit of time)";
      new BarPanel(instance.name(), comparison.objective + unit, bars, instance.bound()).draw(svg);
    }
    return svg.finish(
        "Lower is better. Bars are means over the seeds, and whiskers span them. Dashes mark the lower bound."
            + " A hollow bar lacks a plan for some seeds, and is not ranked."
            + (comparison.isFinished() ? " A dark bar is the best of its graph." : "")
            + BEYOND);
  }

  private static Bar value(Comparison comparison, Instance instance, int method) {
    Cell cell = instance.cells().get(method);
    String name = comparison.methods.get(method);
    String figure = cell.qualify(Digits.of(cell.mean()));
    if (cell.values().isEmpty()) {
      return Bar.absent(name, figure);
    }
    Fill fill = cell.isComplete() ? ranked(comparison.isBest(instance, method)) : Fill.PARTIAL;
    DoubleSummaryStatistics values = cell.statistics();
    return new Bar(name, fill, values.getAverage(), values.getMin(), values.getMax(), figure);
  }

  private static Fill ranked(boolean best) {
    return best ? Fill.BEST : Fill.BAR;
  }

  static String summary(List<Comparison> comparisons, Conditions conditions) {
    Svg svg = new Svg("Ratio to the best method", conditions);
    for (Comparison comparison : comparisons) {
      List<Bar> bars = new ArrayList<>();
      for (int method = 0; method < comparison.methods.size(); method++) {
        bars.add(ratio(comparison, method));
      }
      new BarPanel(
              comparison.objective,
              "predicted value / best method's (ratio)",
              bars,
              OptionalDouble.of(1))
          .draw(svg);
      svg.note(comparison.scope());
    }
    return svg.finish(
        "Lower is better. Bars are geometric means over the problems, and whiskers span them. A method solves a"
            + " problem if every seed gives a feasible plan. It is ranked only if it solves all that any method"
            + " solves. A dark bar is the best, once its objective's runs are all done."
            + BEYOND);
  }

  private static Bar ratio(Comparison comparison, int method) {
    String name = comparison.methods.get(method);
    OptionalDouble mean = comparison.meanRatio(method);
    if (mean.isEmpty()) {
      boolean started = !comparison.finished.isEmpty();
      return Bar.absent(
          name, started ? "not ranked: solves " + comparison.coverage(method) : "not ranked yet");
    }
    List<Double> ratios = comparison.ratios(method);
    return new Bar(
        name,
        ranked(comparison.isBestOverall(method)),
        mean.getAsDouble(),
        ratios.get(0),
        ratios.get(ratios.size() - 1),
        Digits.of(mean.getAsDouble()));
  }
}
