package dev.settle.graph.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Lets a second thread do some of a sequence of independent tasks. The caller goes through them
 * from the first, and the thread from the last, until they meet. So a thread that gets no core
 * costs almost nothing.
 *
 * <p>A task that fails on the second thread is left to the caller. The caller thus meets the same
 * first failure as it would alone.
 */
public final class SecondThread implements AutoCloseable {
  /** Enough for a task that recurses as deeply as MLIR text may nest. */
  private static final long STACK_BYTES = 32L << 20;

  /** With this many tasks, the wait for the last one is a small part of the whole. */
  private static final int BATCHES = 128;

  private final AtomicInteger unclaimed;
  private final Semaphore ended = new Semaphore(0);

  /** The first of the tasks that the thread has done. It is read only after the thread's end. */
  private int firstDone;

  private SecondThread(int tasks) {
    unclaimed = new AtomicInteger(tasks);
    firstDone = tasks;
  }

  /** Divides a list into consecutive parts, each of which is worth one task. */
  public static <T> List<List<T>> batches(List<T> items) {
    int length = items.size() / BATCHES + 1;
    List<List<T>> batches = new ArrayList<>();
    for (int start = 0; start < items.size(); start += length) {
      batches.add(items.subList(start, Math.min(start + length, items.size())));
    }
    return batches;
  }

  /** Starts to give {@code work} the tasks from {@code tasks - 1} down. */
  public static SecondThread start(int tasks, IntConsumer work) {
    SecondThread second = new SecondThread(tasks);
    Thread thread = new Thread(null, () -> second.workBackward(work), "settle-second", STACK_BYTES);
    thread.setUncaughtExceptionHandler((failed, leftToCaller) -> {});
    thread.start();
    return second;
  }

  private void workBackward(IntConsumer work) {
    try {
      while (unclaimed.getAndDecrement() > 0) {
        work.accept(firstDone - 1);
        firstDone--;
      }
    } finally {
      ended.release();
    }
  }

  /**
   * Returns whether the second thread has done a task. If not, the caller must do it. Ask once for
   * each task, in ascending order.
   */
  public boolean hasDone(int task) {
    if (unclaimed.getAndDecrement() > 0) {
      return false;
    }
    awaitEnd();
    return task >= firstDone;
  }

  /** Stops the thread, and waits for the task that it is at. */
  @Override
  public void close() {
    unclaimed.set(0);
    awaitEnd();
  }

  private void awaitEnd() {
    ended.acquireUninterruptibly();
    ended.release();
  }
}
