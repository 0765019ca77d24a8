package dev.settle.planning.run;

import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.Numbers;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run may spend, before its clock has started. */
public sealed interface Limit {
  /** The limit of a run that states none. */
  Limit DEFAULT = new Time(Duration.ofSeconds(10));

  /** The most threads that a run or a sweep may ask for. */
  int MOST_THREADS = 1024;

  /** Returns the budget of a run that starts now. */
  Budget start(long seed, int threads);

  /** Refuses a number of threads that is out of range, naming {@code where} it was given. */
  static void requireThreads(long threads, Object where) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new InputException(where, "must be from 1 to " + MOST_THREADS);
    }
  }

  /** A limit on the time. */
  record Time(Duration length) implements Limit {
    private static final Pattern FORM = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) *([a-z]*)");
    private static final Map<String, Double> SECONDS =
        Map.of("ms", 1e-3, "s", 1.0, "", 1.0, "m", 60.0, "min", 60.0, "h", 3600.0);
    private static final double LONGEST_SECONDS = 1e9;

    /**
     * Parses a time such as {@code 500ms}, {@code 10s}, {@code 2m} or {@code 1h}. A bare number is
     * in seconds.
     *
     * @throws InputException that names {@code where}, if it is none
     */
    public static Time parse(String text, Object where) {
      Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
      double unit = parts.matches() ? SECONDS.getOrDefault(parts.group(2), 0.0) : 0;
      if (unit == 0 || Double.parseDouble(parts.group(1)) == 0) {
        throw new InputException(
            where, "'" + text + "' is not a time above 0, such as 500ms, 10s or 2m");
      }
      double seconds = Math.min(unit * Double.parseDouble(parts.group(1)), LONGEST_SECONDS);
      return new Time(Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    @Override
    public Budget start(long seed, int threads) {
      return Budget.of(length).withSeed(seed).withThreads(threads);
    }

    @Override
    public String toString() {
      return Numbers.plain(length.toNanos() / 1e9) + "s";
    }
  }

  /** A limit on the moves that a search tries. */
  record Iterations(long count) implements Limit {
    @Override
    public Budget start(long seed, int threads) {
      return Budget.ofIterations(count).withSeed(seed).withThreads(threads);
    }

    @Override
    public String toString() {
      return count + " iterations";
    }
  }
}
