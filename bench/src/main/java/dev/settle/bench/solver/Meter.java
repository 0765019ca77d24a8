package dev.settle.bench.solver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** CPU time and the clock, on Linux with the serial collector. */
final class Meter {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Path COLLECTOR = findCollector();

  private final long collector = collectorNanos();
  private final long thread = THREADS.getCurrentThreadCpuTime();
  private final long clock = System.nanoTime();

  /** CPU time of this thread and the collector since construction. JIT threads are left out. */
  double ms() {
    long own = THREADS.getCurrentThreadCpuTime() - thread;
    return (own + collectorNanos() - collector) / 1e6;
  }

  /** Time by the clock since construction. */
  double wallMs() {
    return (System.nanoTime() - clock) / 1e6;
  }

  /** Returns both times as the figures {@code NAME_ms} and {@code NAME_wall_ms}. */
  String figures(String name) {
    double wall = wallMs();
    return String.format(Locale.ROOT, "%2$s_ms=%1$.3f %2$s_wall_ms=%3$.3f", ms(), name, wall);
  }

  static long allocatedBytes() {
    return ((com.sun.management.ThreadMXBean) THREADS).getCurrentThreadAllocatedBytes();
  }

  private static long collectorNanos() {
    return Long.parseLong(read(COLLECTOR).split(" ", -1)[0]);
  }

  private static Path findCollector() {
    try (Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
      return tasks
          .filter(task -> read(task.resolve("comm")).startsWith("VM Thread"))
          .findFirst()
          .orElseThrow()
          .resolve("schedstat");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
