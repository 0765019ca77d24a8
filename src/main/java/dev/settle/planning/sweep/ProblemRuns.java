package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.io.Advice;
import dev.settle.planning.Budget;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.LowerBound;
import dev.settle.planning.score.Score;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/**
 * The runs of one graph, cluster and objective. They are compared with each other, so they share
 * one bound and one set of costs.
 *
 * <p>A later Settle may give the same files other costs. Stored runs stand as long as nothing is
 * added to them. Once something is, those with other costs are stale: they leave the table, and are
 * moved to {@code superseded/} as they are repeated.
 */
final class ProblemRuns {
  /** The generation of runs whose files have no hash of their costs. */
  private static final String UNHASHED = "0.1.0";

  private static final int HASH_DIGITS = 16;

  final List<Trial> trials;

  private final Folder folder;
  private final SharedBound bound;
  private final Map<Trial, Row> rows = new HashMap<>();

  /**
   * Tells the rows that have today's costs. It takes reading the graph, so it is made on demand.
   */
  private Optional<Predicate<Row>> isCurrent = Optional.empty();

  ProblemRuns(Folder folder, List<Trial> trials) {
    this.folder = folder;
    this.trials = trials;
    bound = new SharedBound(folder);
  }

  /** Returns those of a shard's own trials that are still to do. */
  synchronized List<Trial> open(Predicate<Trial> isOwn) {
    load();
    if (trials.stream().anyMatch(isOwn) && trials.stream().anyMatch(this::isOpen)) {
      dropStaleRows();
    }
    return trials.stream().filter(isOwn).filter(this::isOpen).toList();
  }

  /** A run that ran out of memory may now have more. */
  private boolean isOpen(Trial trial) {
    Row row = rows.get(trial);
    return row == null || row.message().equals(Advice.OUT_OF_MEMORY);
  }

  /** Reads what this or any other process has finished since the last call. */
  private void load() {
    for (Trial trial : trials) {
      if (!rows.containsKey(trial)) {
        RunFile.read(folder, trial)
            .filter(row -> !isStale(row))
            .ifPresent(row -> rows.put(trial, row));
      }
    }
    long kindsOfCosts =
        rows.values().stream()
            .filter(row -> row.status() != Row.Status.FAILED)
            .map(Row::costHash)
            .distinct()
            .count();
    if (kindsOfCosts > 1) {
      dropStaleRows();
    }
  }

  private boolean isStale(Row row) {
    return isCurrent.isPresent() && !isCurrent.get().test(row);
  }

  private void dropStaleRows() {
    if (isCurrent.isEmpty() && !rows.isEmpty()) {
      isCurrent = Optional.of(testOfCosts());
      rows.values().removeIf(this::isStale);
      load();
    }
  }

  private Predicate<Row> testOfCosts() {
    Workload workload;
    try {
      workload = trials.get(0).readWorkload();
    } catch (RuntimeException | OutOfMemoryError unreadable) {
      // No new value can be put beside the stored ones, and each new run will say why.
      return row -> true;
    }
    String hash = CostHash.of(workload.problem());
    boolean unhashedAreCurrent =
        rows.values().stream()
                .filter(row -> row.costHash().isEmpty())
                .allMatch(row -> scoresAsStored(row, workload))
            && trials.stream()
                .noneMatch(trial -> Files.exists(folder.superseded(UNHASHED, trial.splitPath())));
    return row -> row.costHash().isEmpty() ? unhashedAreCurrent : row.costHash().equals(hash);
  }

  private boolean scoresAsStored(Row row, Workload workload) {
    if (row.value() == null) {
      return true;
    }
    try {
      Score score = workload.readSplit(folder.resolve(row.split())).score();
      return score.feasible()
          && Math.abs(score.cost() - row.value()) <= Budget.TOLERANCE * row.value();
    } catch (InputException ofAnotherProblem) {
      return false;
    }
  }

  /**
   * Runs a trial and keeps its row. Several threads may do so at once.
   *
   * @return whether it took the place of a stale run
   */
  boolean complete(Trial trial) {
    boolean superseded = supersede(trial);
    Row row = trial.run(folder, bound);
    RunFile.write(folder, trial, row);
    synchronized (this) {
      rows.put(trial, row);
    }
    return superseded;
  }

  private synchronized boolean supersede(Trial trial) {
    Optional<Row> stale = RunFile.read(folder, trial).filter(this::isStale);
    if (stale.isPresent()) {
      String hash = stale.get().costHash();
      String generation =
          hash.isEmpty() ? UNHASHED : Digest.of(List.of(hash)).substring(0, HASH_DIGITS);
      folder.supersede(generation, trial.runPath());
      folder.supersede(generation, trial.splitPath());
    }
    return stale.isPresent();
  }

  /** Counts the stored runs that are stale, and wait for another shard to repeat them. */
  synchronized long staleCount() {
    return trials.stream()
        .filter(trial -> !rows.containsKey(trial))
        .flatMap(trial -> RunFile.read(folder, trial).stream())
        .filter(this::isStale)
        .count();
  }

  /** Returns the rows of the finished runs, in the grid's order, all with one bound. */
  synchronized Map<Trial, Row> finished() {
    load();
    OptionalDouble shared = sharedBound(rows.values());
    Map<Trial, Row> finished = new LinkedHashMap<>();
    for (Trial trial : trials) {
      Row row = rows.get(trial);
      if (row != null) {
        finished.put(trial, shared.isPresent() ? row.withBound(shared.getAsDouble()) : row);
      }
    }
    return finished;
  }

  /**
   * Shards that prove a bound at the same moment may get different ones, of which the highest holds
   * too. There is none if all rows are from 0.1.0, so that those stay as they were written.
   */
  private static OptionalDouble sharedBound(Collection<Row> rows) {
    OptionalDouble highest =
        rows.stream()
            .filter(row -> !row.costHash().isEmpty())
            .map(Row::lowerBound)
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .max();
    if (highest.isEmpty()) {
      return highest;
    }
    double bound = highest.getAsDouble();
    OptionalDouble optimum =
        rows.stream()
            .map(Row::value)
            .filter(value -> value != null && LowerBound.meets(value, bound))
            .mapToDouble(Double::doubleValue)
            .min();
    return optimum.isPresent() ? optimum : highest;
  }
}
