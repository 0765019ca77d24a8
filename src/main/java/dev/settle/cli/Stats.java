package dev.settle.cli;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/**
 * The {@code --stats} option, which ends standard error with one line of JSON. Threads may share
 * it.
 */
final class Stats {
  private final Map<String, Number> figures = new LinkedHashMap<>();

  @Option(names = "--stats", description = "End standard error with sizes and times, as JSON.")
  private boolean wanted;

  /** Runs {@code step} and counts its time as {@code readMs}. */
  <T> T reading(Supplier<T> step) {
    return timed("readMs", step);
  }

  /** Runs {@code step} and counts its time as {@code solveMs}. */
  <T> T solving(Supplier<T> step) {
    return timed("solveMs", step);
  }

  /** Runs {@code step} and counts its time as {@code solveMs}, and also as {@code jitMs}. */
  <T> T clustering(Supplier<T> step) {
    return solving(() -> timed("jitMs", step));
  }

  private <T> T timed(String name, Supplier<T> step) {
    long start = System.nanoTime();
    T result = step.get();
    time(name, Duration.ofNanos(System.nanoTime() - start));
    return result;
  }

  /** Adds to a time, such as {@code boundMs}. */
  synchronized void time(String name, Duration time) {
    double millis = time.toNanos() / 1e6 + figures.getOrDefault(name, 0).doubleValue();
    figures.put(name, Math.round(millis * 100) / 100.0);
  }

  /** Records a count, such as {@code ops} or {@code visits}. */
  synchronized void count(String name, long value) {
    figures.put(name, value);
  }

  /** Adds to a count, of which each part of the input has a share. */
  synchronized void add(String name, long value) {
    count(name, figures.getOrDefault(name, 0).longValue() + value);
  }

  /** Prints the line, if it was asked for. Call this last. */
  void print(Console console) {
    if (wanted) {
      StringJoiner json = new StringJoiner(", ", "{", "}");
      figures.forEach((name, value) -> json.add("\"" + name + "\": " + value));
      console.message(json.toString());
    }
  }
}
