package dev.settle.sharding.output;

import static dev.settle.io.ByteSizes.describe;
import static dev.settle.io.Plurals.count;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.settle.sharding.ShardingComparison;
import dev.settle.sharding.ShardingComparison.Change;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.Traffic;
import dev.settle.sharding.memory.Sizes;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;

/** Summarises, for a person, what changes with other shardings or another mesh. */
public final class ChangeSummary {
  private static final int VALUES_SHOWN = 10;

  private final ShardingComparison comparison;
  private final List<String> lines = new ArrayList<>();

  private ChangeSummary(ShardingComparison comparison) {
    this.comparison = comparison;
  }

  /** Returns the lines for the largest values that changed, the memory and the traffic. */
  public static List<String> of(ShardingComparison comparison) {
    ChangeSummary summary = new ChangeSummary(comparison);
    summary.values();
    summary.costs();
    return summary.lines;
  }

  private void values() {
    List<Change> changes = comparison.changes();
    String changed = changes.isEmpty() ? "no value" : count(changes.size(), "value");
    lines.addAll(List.of("", "What changed: the sharding of " + changed));
    TextTable table = new TextTable("<<<<");
    Sizes sizes = new Sizes(comparison.after().shardings());
    ToLongFunction<Change> size =
        change ->
            change.row().values().isEmpty() ? 0 : sizes.whole(change.row().values().getFirst());
    for (Change change : TextTable.largest(changes, size, VALUES_SHOWN)) {
      table.add(ValueNames.described(change.row()), change.before(), "->", change.after());
    }
    lines.addAll(table.lines());
    if (changes.size() > VALUES_SHOWN) {
      lines.add("  and " + (changes.size() - VALUES_SHOWN) + " more, none larger");
    }
  }

  private void costs() {
    ShardingPrediction before = comparison.before();
    ShardingPrediction after = comparison.after();
    lines.addAll(List.of("", "What changed on each device:"));
    TextTable table = new TextTable("<><>>");
    compare(table, "arguments", before.argumentBytes(), after.argumentBytes());
    compare(table, "results", before.outputBytes(), after.outputBytes());
    compare(table, "peak memory", before.peakBytes(), after.peakBytes());
    compare(table, "traffic", before.traffic().bytes(), after.traffic().bytes());
    Map<String, Traffic> old = byKind(before);
    Map<String, Traffic> next = byKind(after);
    Set<String> kinds = new TreeSet<>(old.keySet());
    kinds.addAll(next.keySet());
    for (String kind : kinds) {
      compare(
          table,
          "  " + kind,
          old.getOrDefault(kind, Traffic.NONE).bytes(),
          next.getOrDefault(kind, Traffic.NONE).bytes());
    }
    lines.addAll(table.lines());
  }

  private static Map<String, Traffic> byKind(ShardingPrediction prediction) {
    return prediction.collectives().stream()
        .collect(
            groupingBy(
                one -> one.kind() + " over " + one.axesText(),
                collectingAndThen(toList(), Traffic::of)));
  }

  private static void compare(TextTable table, String what, long before, long after) {
    table.add(what, describe(before), "->", describe(after), growth(before, after));
  }

  private static String growth(long before, long after) {
    if (before == after || before == 0) {
      return before == after ? "same" : "new";
    }
    return String.format(Locale.ROOT, "%+.0f%%", 100.0 * (after - before) / before);
  }
}
