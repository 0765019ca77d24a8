package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * What a sweep's folder holds after a call of {@link #run}.
 *
 * @param rows every finished run of the experiment, in the grid's order
 * @param total the number of runs in the grid
 * @param added the number that this call ran
 */
public record Sweep(List<Row> rows, int total, int added) {
  /** The name of the table in a sweep's folder. */
  public static final String TABLE = "results.csv";

  /** The name of the folder of charts in it. */
  public static final String CHARTS = "charts";

  private static final long POLL_MILLIS = 100;

  /** Writing the table looks at every run of the grid, so a large sweep does it less often. */
  private static final long REST_NANOS_FOR_EACH_RUN = 1_000_000;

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
    List<Trial> own = IntStream.range(0, all.size()).filter(shard::has).mapToObj(all::get).toList();
    List<Trial> open = own.stream().filter(results::isOpen).toList();
    int before = own.size() - open.size();
    progress.update(before, own.size());
    ExecutorService pool = Executors.newFixedThreadPool(jobs);
    try {
      CompletionService<Trial> completions = new ExecutorCompletionService<>(pool);
      open.forEach(trial -> completions.submit(() -> results.complete(trial), trial));
      await(
          completions,
          open.size(),
          results,
          (done, total) -> progress.update(before + done, before + total));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the sweep was interrupted");
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw failure.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failure);
    } finally {
      pool.shutdownNow();
    }
    return new Sweep(results.publish(), all.size(), open.size());
  }

  /** Keeps the table up to date meanwhile, for whoever looks at it or kills the sweep. */
  private static void await(
      CompletionService<Trial> completions, int count, Results results, Progress progress)
      throws InterruptedException, ExecutionException {
    int tabled = 0;
    long due = System.nanoTime();
    for (int done = 0; done < count; ) {
      Future<Trial> finished = completions.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (finished != null) {
        finished.get();
        progress.update(++done, count);
      }
      long now = System.nanoTime();
      if (tabled < done && now - due >= 0) {
        results.writeTable();
        tabled = done;
        due = System.nanoTime() + results.gridSize() * REST_NANOS_FOR_EACH_RUN;
      }
    }
  }

  /** Returns the number of rows that ended in a given way. */
  public long count(Row.Status status) {
    return rows.stream().filter(row -> row.status() == status).count();
  }
}
