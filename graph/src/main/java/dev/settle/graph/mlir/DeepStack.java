package dev.settle.graph.mlir;

import dev.settle.graph.concurrent.Futures;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs work that recurses as deeply as text may nest. {@link MlirReader#DEEPEST} levels take more
 * stack than a thread has by default, and a library cannot choose its caller's.
 */
final class DeepStack {
  /** Several times what the deepest text needs. Only the part that is touched takes memory. */
  private static final long BYTES = 32L << 20;

  private DeepStack() {}

  /** Runs {@code work} on a thread of its own, waits for it, and throws what it throws. */
  static void run(Runnable work) {
    FutureTask<Boolean> task = new FutureTask<>(work, true);
    new Thread(null, task, "settle-mlir", BYTES).start();
    boolean interrupted = false;
    try {
      // The work shares a graph with the caller, so it must end before the caller goes on.
      while (true) {
        try {
          task.get();
          return;
        } catch (InterruptedException interruption) {
          interrupted = true;
        }
      }
    } catch (ExecutionException failure) {
      throw Futures.unwrap(failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
