package dev.settle.planning.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.settle.planning.sweep.BarChart.Bar;
import dev.settle.planning.sweep.BarChart.Panel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Compares the methods: on each problem in a chart for each objective, and overall in a summary.
 */
final class Charts {
  private Charts() {}

  static void write(List<Row> rows, Path folder) {
    List<Panel> summary = new ArrayList<>();
    by(rows, Row::objective)
        .forEach(
            (objective, own) -> {
              Collection<List<Row>> problems =
                  by(own, row -> List.of(row.graph(), row.cluster())).values();
              BarChart.write(
                  "Predicted " + objective + "; lower is better",
                  "Bars are means over the seeds, and whiskers span them. Dashes mark the lower bound.",
                  problems.stream().map(Charts::values).toList(),
                  folder.resolve(objective + ".svg"));
              summary.add(ratios(objective, own, problems));
            });
    BarChart.write(
        "Predicted value over the best found; lower is better",
        "Bars are geometric means over the runs with a feasible plan, and whiskers span them.",
        summary,
        folder.resolve("summary.svg"));
  }

  private static Panel values(List<Row> problem) {
    List<Bar> bars = new ArrayList<>();
    by(problem, Row::method)
        .forEach(
            (method, runs) -> {
              DoubleSummaryStatistics values = statistics(runs, Row::value);
              bars.add(new Bar(method, values.getAverage(), values, runs.size()));
            });
    Row first = problem.get(0);
    String title =
        first.cluster().isEmpty() ? first.graph() : first.graph() + " on " + first.cluster();
    return new Panel(title, bars, Math.max(0, statistics(problem, Row::lowerBound).getMax()));
  }

  private static Panel ratios(String objective, List<Row> rows, Collection<List<Row>> problems) {
    Map<String, List<Double>> ratios = new LinkedHashMap<>();
    for (List<Row> problem : problems) {
      double best = statistics(problem, Row::value).getMin();
      for (Row row : problem) {
        if (row.value() != null) {
          // A problem that can be done in no time gives no ratio, and counts as a tie.
          double ratio = best == 0 ? 1 : row.value() / best;
          ratios.computeIfAbsent(row.method(), unused -> new ArrayList<>()).add(ratio);
        }
      }
    }
    List<Bar> bars = new ArrayList<>();
    by(rows, Row::method)
        .forEach(
            (method, runs) -> {
              List<Double> own = ratios.getOrDefault(method, List.of());
              double mean = Math.exp(statistics(own, Math::log).getAverage());
              bars.add(new Bar(method, mean, statistics(own, ratio -> ratio), runs.size()));
            });
    return new Panel(objective, bars, 1);
  }

  /** Leaves out the items for which {@code figure} gives null. */
  private static <T> DoubleSummaryStatistics statistics(List<T> items, Function<T, Double> figure) {
    return items.stream()
        .map(figure)
        .filter(Objects::nonNull)
        .mapToDouble(Double::doubleValue)
        .summaryStatistics();
  }

  private static <K> Map<K, List<Row>> by(List<Row> rows, Function<Row, K> key) {
    return rows.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
  }
}
