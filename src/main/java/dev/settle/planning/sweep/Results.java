package dev.settle.planning.sweep;

import dev.settle.io.Version;
import dev.settle.planning.comparison.Comparison;
import dev.settle.planning.comparison.Conditions;
import dev.settle.planning.comparison.Figures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * What a folder holds of a grid. Each finished run is a file of its own, and the tables and the
 * charts are made from those. So a kill loses nothing, and shards need no lock.
 */
final class Results {
  final List<ProblemRuns> problems;

  private final Folder folder;
  private final FigureFiles figures;
  private final List<Trial> grid;
  private final AtomicInteger superseded = new AtomicInteger();

  Results(Path root, List<Trial> grid) {
    this.grid = grid;
    folder = new Folder(root);
    figures = new FigureFiles(folder);
    problems =
        Comparisons.by(grid, trial -> List.of(trial.input, trial.goal)).stream()
            .map(trials -> new ProblemRuns(folder, trials))
            .toList();
  }

  int gridSize() {
    return grid.size();
  }

  /** Runs a trial and keeps its row. Several threads may do so at once. */
  void complete(ProblemRuns problem, Trial trial) {
    if (problem.complete(trial)) {
      superseded.incrementAndGet();
    }
  }

  /** Returns the rows of the finished runs, in the grid's order. */
  private Map<Trial, Row> finished() {
    Map<Trial, Row> rows = new LinkedHashMap<>();
    problems.forEach(problem -> rows.putAll(problem.finished()));
    return rows;
  }

  void writeTable() {
    writeTable(finished());
  }

  private void writeTable(Map<Trial, Row> rows) {
    folder.write(Sweep.TABLE, out -> Table.write(List.copyOf(rows.values()), out));
  }

  /** Writes the table, the tables of methods and the charts, and returns their rows. */
  List<Row> publish() {
    Map<Trial, Row> rows = finished();
    Comparisons all = new Comparisons(grid, rows);
    List<Comparison> comparisons = all.byObjective();
    Conditions conditions = all.conditions();
    figures.replace(Sweep.CHARTS, Figures.charts(comparisons, conditions));
    figures.replace(Sweep.TABLES, Figures.tables(comparisons, conditions));
    writeTable(rows);
    return List.copyOf(rows.values());
  }

  /**
   * Publishes for the last time. Another shard may finish meanwhile and have its fuller table
   * replaced by this one, so this repeats until no row has been added.
   */
  List<Row> publishFinally() {
    List<Row> written;
    do {
      written = publish();
    } while (finished().size() > written.size());
    return written;
  }

  /** Says what became of stored results, so that none is set aside or passed off in silence. */
  List<String> notes(List<Row> rows) {
    List<String> notes = new ArrayList<>(figures.notes());
    if (superseded.get() > 0) {
      notes.add(
          "Runs repeated because this Settle gives their graphs other costs: %s. The old ones are in %s."
              .formatted(superseded.get(), folder.resolve(Folder.SUPERSEDED)));
    }
    long stale = problems.stream().mapToLong(ProblemRuns::staleCount).sum();
    if (stale > 0) {
      notes.add(
          "Runs with outdated costs, which are left out until their shards repeat them: "
              + stale
              + ".");
    }
    long earlier = rows.stream().filter(Results::isEarlier).count();
    if (earlier > 0) {
      notes.add(
          "Runs kept from another version of Settle, whose costs and methods may differ: %s. A new folder repeats them."
              .formatted(earlier));
    }
    Set<Path> inGrid =
        grid.stream().map(trial -> folder.resolve(trial.runPath())).collect(Collectors.toSet());
    long others =
        folder.files(Folder.RUNS).stream()
            .filter(file -> file.toString().endsWith(".json") && !inGrid.contains(file))
            .count();
    if (others > 0) {
      notes.add(
          "Runs of other inputs or settings, which stay in %s but are not in the table: %s."
              .formatted(folder.resolve(Folder.RUNS), others));
    }
    return notes;
  }

  private static boolean isEarlier(Row row) {
    return !row.version().equals(Version.NUMBER)
        || (row.lowerBound() != null && row.costHash().isEmpty());
  }
}
