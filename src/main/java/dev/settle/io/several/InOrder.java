package dev.settle.io.several;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Works on files with all processors, and hands the results over in the files' order. Memory does
 * not grow with the number of files: few results wait for their turn, and a large file runs alone.
 */
public final class InOrder {
  /** The work on one file, which must not throw. */
  public interface Work<R> {
    /** Returns the result of the file whose {@code number} counts from 1. */
    R apply(Path file, int number);
  }

  /** The most bytes of input that are being worked on or whose results wait, but for one file. */
  private static final long MOST_BYTES = 16 << 20;

  /** Lets the other threads go on while one has a slow file. */
  private static final int FILES_PER_THREAD = 8;

  private record Started<R>(CompletableFuture<R> result, long bytes) {}

  private InOrder() {}

  /** Gives each file's result to {@code receiver}, on the caller's thread. */
  public static <R> void forEach(List<Path> files, Work<R> work, Consumer<R> receiver) {
    int threads = Runtime.getRuntime().availableProcessors();
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    Queue<Started<R>> started = new ArrayDeque<>();
    long startedBytes = 0;
    try {
      for (int index = 0; index < files.size(); index++) {
        Path file = files.get(index);
        int number = index + 1;
        long bytes = sizeOf(file.toFile());
        while (!started.isEmpty()
            && (started.size() >= threads * FILES_PER_THREAD
                || startedBytes + bytes > MOST_BYTES)) {
          Started<R> oldest = started.remove();
          receiver.accept(oldest.result().join());
          startedBytes -= oldest.bytes();
        }
        CompletableFuture<R> result =
            CompletableFuture.supplyAsync(() -> work.apply(file, number), pool);
        started.add(new Started<>(result, bytes));
        startedBytes += bytes;
      }
      while (!started.isEmpty()) {
        receiver.accept(started.remove().result().join());
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** A folder counts the files directly in it. A pipe, whose size is unknown, counts as large. */
  private static long sizeOf(File input) {
    File[] entries = input.listFiles();
    if (entries == null) {
      return input.exists() && !input.isFile() ? MOST_BYTES : input.length();
    }
    long bytes = 0;
    for (File entry : entries) {
      bytes += entry.length();
    }
    return bytes;
  }
}
