package dev.settle.planning.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.settle.io.Plurals;
import dev.settle.planning.comparison.Cell;
import dev.settle.planning.comparison.Comparison;
import dev.settle.planning.comparison.Conditions;
import dev.settle.planning.comparison.Instance;
import dev.settle.planning.formats.CostSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Arranges a grid and its finished rows for the tables and charts. */
final class Comparisons {
  private final List<Trial> grid;
  private final Map<Trial, Row> rows;
  private final Map<String, String> graphNames;

  Comparisons(List<Trial> grid, Map<Trial, Row> rows) {
    this.grid = grid;
    this.rows = rows;
    graphNames = ShortNames.of(grid.stream().map(trial -> trial.input).distinct().toList());
  }

  /** Returns a comparison for each objective, with every method and problem, run or not. */
  List<Comparison> byObjective() {
    List<Comparison> comparisons = new ArrayList<>();
    for (List<Trial> own : by(grid, trial -> trial.goal)) {
      List<String> methods = own.stream().map(trial -> trial.method.name()).distinct().toList();
      List<Instance> instances =
          by(own, trial -> trial.input).stream().map(this::instance).toList();
      comparisons.add(new Comparison(own.get(0).goal.name(), methods, instances));
    }
    return comparisons;
  }

  Conditions conditions() {
    Method method = grid.get(0).method;
    long seeds = grid.stream().mapToLong(trial -> trial.seed).distinct().count();
    String versions =
        rows.values().stream().map(Row::version).distinct().sorted().collect(joining(" and "));
    String setup =
        "Each method has %s on %s, with %s. Values are predictions of a cost model%s, not measurements."
            .formatted(
                method.limit(),
                Plurals.count(method.threads(), "thread"),
                Plurals.count(seeds, "seed"),
                versions.isEmpty() ? "" : " (Settle " + versions + ")");
    return new Conditions(setup, rows.size(), grid.size());
  }

  private Instance instance(List<Trial> trials) {
    GraphInput input = trials.get(0).input;
    List<Row> finished = finished(trials);
    String graph = graphNames.getOrDefault(input.graph(), input.graph());
    String ownUnits = CostSource.Origin.FILE.toString();
    return new Instance(
        input.cluster().isEmpty() ? graph : graph + " on " + input.cluster(),
        finished.stream().anyMatch(row -> !row.costs().isEmpty() && !row.costs().equals(ownUnits)),
        figures(finished, Row::lowerBound).stream().mapToDouble(Double::doubleValue).max(),
        by(trials, trial -> trial.method.name()).stream().map(this::cell).toList());
  }

  private Cell cell(List<Trial> trials) {
    List<Row> finished = finished(trials);
    List<Row> feasible = having(Row.Status.OK, finished);
    return new Cell(
        figures(feasible, Row::value),
        figures(feasible, Row::methodSeconds),
        having(Row.Status.INFEASIBLE, finished).size(),
        having(Row.Status.FAILED, finished).size(),
        trials.size() - finished.size());
  }

  private List<Row> finished(List<Trial> trials) {
    return trials.stream().map(rows::get).filter(Objects::nonNull).toList();
  }

  private static List<Row> having(Row.Status status, List<Row> rows) {
    return rows.stream().filter(row -> row.status() == status).toList();
  }

  private static List<Double> figures(List<Row> rows, Function<Row, @Nullable Double> figure) {
    return rows.stream().map(figure).filter(Objects::nonNull).toList();
  }

  /** Groups trials, in the grid's order. */
  static <K> Collection<List<Trial>> by(List<Trial> trials, Function<Trial, K> key) {
    return trials.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }
}
