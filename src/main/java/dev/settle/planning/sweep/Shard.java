package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of {@code count} parts of a sweep. Indexes 0 and {@code count} are the same part, so a batch
 * system may number its jobs from 0 or from 1.
 */
public record Shard(int index, int count) {
  private static final Pattern FORM = Pattern.compile("\\s*(\\d{1,9})\\s*/\\s*(\\d{1,9})\\s*");

  /**
   * Parses {@code I/N}.
   *
   * @throws InputException that names {@code where}, if it is not that
   */
  public static Shard parse(String text, Object where) {
    Matcher parts = FORM.matcher(text);
    if (parts.matches()) {
      Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      if (shard.count > 0 && shard.index <= shard.count) {
        return shard;
      }
    }
    throw new InputException(where, "'" + text + "' is not I/N with I at most N, such as 2/8");
  }

  /**
   * Returns the problem at which this part starts, so that the parts are spread evenly over them.
   */
  int start(int problems) {
    return (int) ((long) problems * (index % count) / count);
  }

  /** Each deal starts one part further on, lest one part get every run of a slow method. */
  boolean has(int run) {
    return (run + run / count + 1) % count == index % count;
  }
}
