package dev.settle.planning.sweep;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.graph.InputException;
import dev.settle.io.Advice;
import dev.settle.io.InputFiles;
import dev.settle.io.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A sweep's folder. Each finished run is a file of its own, which appears whole or not at all, and
 * the table and the charts are made from those. So a kill loses nothing, and shards need no lock.
 */
final class Results {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

  private final Path folder;
  private final Path runs;
  private final List<Trial> trials;
  private final Map<Trial, Row> rows = new ConcurrentHashMap<>();

  Results(Path folder, List<Trial> trials) {
    this.folder = folder;
    this.trials = trials;
    runs = folder.resolve("runs");
    boolean taken = Files.exists(table()) || Files.exists(charts());
    if (taken && !Files.isDirectory(runs)) {
      throw new InputException(
          folder, "has results that no sweep can make again; choose another folder");
    }
    for (Path part : List.of(folder, runs, folder.resolve(Trial.SPLITS), charts())) {
      try {
        Files.createDirectories(part);
      } catch (IOException failure) {
        String reason = Files.exists(part) ? "it is not a folder" : InputFiles.reason(failure);
        throw new InputException(part, "cannot write: " + reason, failure);
      }
    }
  }

  int gridSize() {
    return trials.size();
  }

  private Path table() {
    return folder.resolve(Sweep.TABLE);
  }

  private Path charts() {
    return folder.resolve(Sweep.CHARTS);
  }

  /** Returns whether a run is still to do. One that ran out of memory may now have more. */
  boolean isOpen(Trial trial) {
    return !has(trial)
        || Objects.requireNonNull(rows.get(trial)).message().equals(Advice.OUT_OF_MEMORY);
  }

  /** Returns whether this or any other process has finished a run. */
  private boolean has(Trial trial) {
    Path file = runs.resolve(trial.fileName);
    if (rows.containsKey(trial) || !Files.exists(file)) {
      return rows.containsKey(trial);
    }
    try {
      Row row = MAPPER.readValue(file.toFile(), Row.class);
      if (row.split().isEmpty() || Files.size(folder.resolve(row.split())) > 0) {
        rows.put(trial, row);
      }
      return rows.containsKey(trial);
    } catch (IOException damaged) {
      // A machine that lost power may have kept a file's name and not its content.
      return false;
    }
  }

  /** Runs a trial and keeps its row. Several threads may do so at once. */
  void complete(Trial trial) {
    Row row = trial.run(folder);
    OutputFiles.write(runs.resolve(trial.fileName), out -> MAPPER.writeValue(out, row));
    rows.put(trial, row);
  }

  /** Returns the rows of the finished runs, in the grid's order. */
  List<Row> finished() {
    return trials.stream()
        .filter(this::has)
        .map(trial -> Objects.requireNonNull(rows.get(trial)))
        .toList();
  }

  void writeTable() {
    Table.write(finished(), table());
  }

  /**
   * Writes the table and the charts. Another shard may finish meanwhile and have its fuller table
   * replaced by this one, so this repeats until no row has been added.
   */
  List<Row> publish() {
    List<Row> written;
    do {
      written = finished();
      Table.write(written, table());
      Charts.write(written, charts());
    } while (finished().size() > written.size());
    return written;
  }
}
