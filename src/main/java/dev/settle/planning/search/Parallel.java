package dev.settle.planning.search;

import dev.settle.graph.concurrent.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Runs independent jobs on a number of threads. */
final class Parallel {
  private Parallel() {}

  /** Returns the results in the order of the jobs, or throws what the first failed job threw. */
  static <T> List<T> all(List<Supplier<T>> jobs, int threads) {
    if (threads == 1) {
      return jobs.stream().map(Supplier::get).toList();
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      return jobs.stream().map(job -> CompletableFuture.supplyAsync(job, pool)).toList().stream()
          .map(Futures::join)
          .toList();
    } finally {
      pool.shutdownNow();
    }
  }
}
