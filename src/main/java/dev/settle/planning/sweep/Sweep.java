package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.graph.concurrent.Futures;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a sweep's folder holds after a call of {@link #run}.
 *
 * @param rows every finished run of the experiment, in the grid's order
 * @param total the number of runs in the grid
 * @param added the number that this call ran
 * @param notes sentences on stored results that were kept, set aside or left out
 */
public record Sweep(List<Row> rows, int total, int added, List<String> notes) {
  /** The name of the table in a sweep's folder. */
  public static final String TABLE = "results.csv";

  /** The name of the folder of charts in it. */
  public static final String CHARTS = "charts";

  /** The name of the folder in it with the tables of methods by graphs. */
  public static final String TABLES = "tables";

  private static final long POLL_MILLIS = 100;

  /** Writing the table looks at every run of the grid, so a large sweep does it less often. */
  private static final long REST_NANOS_FOR_EACH_RUN = 1_000_000;

  /**
   * Drawing takes time from the methods, so the charts of a running sweep rest this much longer.
   */
  private static final long CHART_REST_NANOS = 10_000_000_000L;

  /** Hears how far a sweep has come, on the thread that called {@link #run}. */
  @FunctionalInterface
  public interface Progress {
    /** Says that {@code done} of the shard's {@code total} runs are finished. */
    void update(int done, int total);
  }

  /**
   * Runs those of a shard's runs that {@code folder} does not hold yet, {@code jobs} at a time.
   *
   * @throws InputException if the folder cannot be written
   */
  public static Sweep run(
      Experiment experiment, Path folder, Shard shard, int jobs, Progress progress) {
    List<Trial> all = experiment.trials();
    Results results = new Results(folder, all);
    Set<Trial> own =
        IntStream.range(0, all.size())
            .filter(shard::has)
            .mapToObj(all::get)
            .collect(Collectors.toSet());
    List<RunOrder.Run> open = RunOrder.of(results.problems, own::contains, shard, jobs);
    int before = own.size() - open.size();
    progress.update(before, own.size());
    if (!open.isEmpty()) {
      // Whatever ends this sweep early must not leave charts that look final.
      results.publish();
    }
    ExecutorService pool = Executors.newFixedThreadPool(jobs);
    try {
      CompletionService<Trial> completions = new ExecutorCompletionService<>(pool);
      open.forEach(
          run ->
              completions.submit(() -> results.complete(run.problem(), run.trial()), run.trial()));
      await(
          completions,
          open.size(),
          results,
          (done, total) -> progress.update(before + done, before + total));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the sweep was interrupted");
    } catch (ExecutionException failure) {
      throw Futures.unwrap(failure);
    } finally {
      pool.shutdownNow();
    }
    List<Row> rows = results.publishFinally();
    return new Sweep(rows, all.size(), open.size(), results.notes(rows));
  }

  /** Keeps the results up to date meanwhile, for whoever looks at them or kills the sweep. */
  private static void await(
      CompletionService<Trial> completions, int count, Results results, Progress progress)
      throws InterruptedException, ExecutionException {
    int tabled = 0;
    long rest = results.gridSize() * REST_NANOS_FOR_EACH_RUN;
    long due = System.nanoTime();
    long chartsDue = due + rest + CHART_REST_NANOS;
    for (int done = 0; done < count; ) {
      Future<Trial> finished = completions.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (finished != null) {
        finished.get();
        progress.update(++done, count);
      }
      long now = System.nanoTime();
      if (tabled < done && now - due >= 0) {
        if (now - chartsDue >= 0) {
          results.publish();
          chartsDue = System.nanoTime() + rest + CHART_REST_NANOS;
        } else {
          results.writeTable();
        }
        tabled = done;
        due = System.nanoTime() + rest;
      }
    }
  }

  /** Returns the number of rows that ended in a given way. */
  public long count(Row.Status status) {
    return rows.stream().filter(row -> row.status() == status).count();
  }
}
