package dev.settle.sharding;

import dev.settle.graph.OpGraph;
import dev.settle.graph.sharding.Annotations;
import dev.settle.sharding.program.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two predictions of one program, such as before and after a change of shardings or of the mesh.
 *
 * @param before the one to compare with
 * @param after the one that is tried
 */
public record ShardingComparison(ShardingPrediction before, ShardingPrediction after) {
  /** A value of {@link #after} whose sharding differs, with both in the short notation. */
  public record Change(Row row, String before, String after) {}

  /**
   * Compares a program as it is written with the same under {@code options}. One that has no mesh
   * is compared with itself replicated on the new one.
   */
  public static ShardingComparison of(OpGraph graph, ShardingOptions options) {
    ShardingPrediction after = ShardingPrediction.of(graph, options);
    Map<String, Integer> sizes =
        Unsupported.hasMesh(Annotations.of(graph)) ? Map.of() : options.axisSizes();
    ShardingOptions written = new ShardingOptions(options.shardyOnly(), sizes, Map.of());
    return new ShardingComparison(ShardingPrediction.of(graph, written), after);
  }

  /** Returns the values whose sharding differs, in the order of the rows. */
  public List<Change> changes() {
    Map<Row.Key, String> old = new HashMap<>();
    before.program().rows().forEach(row -> old.put(row.key(), before.shardings().text(row)));
    List<Change> changes = new ArrayList<>();
    for (Row row : after.program().rows()) {
      String next = after.shardings().text(row);
      String former = old.getOrDefault(row.key(), next);
      if (!former.equals(next)) {
        changes.add(new Change(row, former, next));
      }
    }
    return changes;
  }
}
