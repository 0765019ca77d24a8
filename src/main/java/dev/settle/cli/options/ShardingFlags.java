package dev.settle.cli.options;

import dev.settle.graph.InputException;
import dev.settle.sharding.ShardingOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The options that say which variant of a sharded program to predict. */
public final class ShardingFlags {
  private static final Pattern AXIS_SIZE =
      Pattern.compile("\\s*[\"']?([^=\"']+?)[\"']?\\s*=\\s*([1-9]\\d{0,8})\\s*");

  /** A Python name may hold '=' in a key, and a sharding may hold it after its first bracket. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\s*(\\S.*?)\\s*=\\s*([\\[<#].*)", Pattern.DOTALL);

  @Option(
      names = "--set",
      paramLabel = "VALUE=SHARDING",
      description = "Give VALUE another sharding, such as 'x=[data,-]'. Repeatable.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      names = "--mesh",
      paramLabel = "AXIS=SIZE",
      split = ",",
      description = "Give axes of the mesh other sizes, such as data=64,model=4.")
  private List<String> sizes = new ArrayList<>();

  @Option(
      names = "--shardy-only",
      description = "Leave out the rewrites that XLA makes before it runs Shardy.")
  private boolean shardyOnly;

  /** Returns whether any of the options was given. */
  public boolean isGiven() {
    return shardyOnly || !assignments.isEmpty() || !sizes.isEmpty();
  }

  public ShardingOptions options() {
    Map<String, Integer> axisSizes = new LinkedHashMap<>();
    pairs("--mesh", sizes, AXIS_SIZE, "an axis and a size of at least 1, as in data=64,model=4")
        .forEach((axis, size) -> axisSizes.put(axis, Integer.valueOf(size)));
    String form = "a value and a sharding with an entry for each dimension, as in 'x=[data,-]'";
    return new ShardingOptions(
        shardyOnly, axisSizes, pairs("--set", assignments, ASSIGNMENT, form));
  }

  private static Map<String, String> pairs(
      String option, List<String> texts, Pattern pair, String form) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String text : texts) {
      Matcher parts = pair.matcher(text);
      if (!parts.matches()) {
        throw new InputException(option + " " + text, "expected " + form);
      }
      if (pairs.put(parts.group(1), parts.group(2)) != null) {
        throw new InputException(option, "names " + parts.group(1) + " twice");
      }
    }
    return pairs;
  }
}
