package dev.settle.graph.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A step that runs on a thread of its own while its caller does other work, if it is large enough
 * to pay for one. It must read nothing that the caller changes before {@link #join}. Its result,
 * and any failure, then come out the same either way.
 */
public final class SideTask<T> {
  /** The fewest items, such as nodes, for which a pass takes longer than starting a thread. */
  static final int FEWEST_ITEMS = 4096;

  private final Supplier<T> step;
  private final CompletableFuture<T> result = new CompletableFuture<>();

  private SideTask(Supplier<T> step) {
    this.step = step;
  }

  /** Starts a step that goes over that many items. A small one is done before this returns. */
  public static <T> SideTask<T> start(int items, Supplier<T> step) {
    SideTask<T> task = new SideTask<>(step);
    if (items < FEWEST_ITEMS) {
      task.run();
    } else {
      Thread thread = new Thread(task::run, "settle-side-task");
      thread.setDaemon(true);
      thread.start();
    }
    return task;
  }

  private void run() {
    try {
      result.complete(step.get());
    } catch (RuntimeException | Error failure) {
      result.completeExceptionally(failure);
    }
  }

  /** Waits for the step, and returns its result or throws what it threw. */
  public T join() {
    return Futures.join(result);
  }
}
