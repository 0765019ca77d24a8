package dev.settle.cli.options;

import dev.settle.graph.InputException;
import dev.settle.jit.JitOptions;
import dev.settle.jit.JitOptions.Level;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of XLA's auto-clustering. */
public final class JitSettings {
  @Option(
      names = "--jit",
      paramLabel = "LEVEL",
      description = "Where auto-clustering is on: gpu (default), all (CPUs too) or off.")
  private @Nullable Level level;

  @Option(
      names = "--min",
      paramLabel = "N",
      description = "The fewest ops in a cluster, besides Identity and Const. Default: 4.")
  private @Nullable Integer min;

  @Option(
      names = "--max",
      paramLabel = "N",
      description = "The most ops in a cluster. Default: no limit.")
  private @Nullable Integer max;

  /** Returns whether any of these options was given. */
  public boolean areGiven() {
    return level != null || min != null || max != null;
  }

  public JitOptions options() {
    JitOptions usual = JitOptions.DEFAULT;
    return new JitOptions(
        Objects.requireNonNullElse(level, usual.level()),
        size("--min", min, usual.minSize()),
        size("--max", max, usual.maxSize()));
  }

  private static int size(String option, @Nullable Integer given, int usual) {
    if (given != null && given < 0) {
      throw new InputException(option, "is a number of ops, so it cannot be " + given);
    }
    return Objects.requireNonNullElse(given, usual);
  }
}
