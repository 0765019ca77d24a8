package dev.settle.sharding;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What to predict: the program as it is written, or with other shardings or another mesh.
 *
 * @param shardyOnly whether to leave out the rewrites that XLA makes before it runs Shardy
 * @param axisSizes other sizes for axes of the meshes. A program with no mesh gets one of these
 *     axes, in this order.
 * @param shardings the text of a sharding, in either notation, for each of some values. A value is
 *     named as in the MLIR text or as in Python.
 */
public record ShardingOptions(
    boolean shardyOnly, Map<String, Integer> axisSizes, Map<String, String> shardings) {
  /** The program as it is written, and as XLA compiles it. */
  public static final ShardingOptions DEFAULT = new ShardingOptions(false, Map.of(), Map.of());

  /** Copies the maps, and keeps their order. */
  public ShardingOptions {
    axisSizes = Collections.unmodifiableMap(new LinkedHashMap<>(axisSizes));
    shardings = Collections.unmodifiableMap(new LinkedHashMap<>(shardings));
  }

  /** Returns these options, with or without XLA's rewrites. */
  public ShardingOptions withShardyOnly(boolean only) {
    return new ShardingOptions(only, axisSizes, shardings);
  }

  /** Returns these options with a size for one more axis. */
  public ShardingOptions withAxisSize(String axis, int size) {
    Map<String, Integer> more = new LinkedHashMap<>(axisSizes);
    more.put(axis, size);
    return new ShardingOptions(shardyOnly, more, shardings);
  }

  /** Returns these options with a sharding, such as {@code [data,-]}, for one more value. */
  public ShardingOptions withSharding(String value, String sharding) {
    Map<String, String> more = new LinkedHashMap<>(shardings);
    more.put(value, sharding);
    return new ShardingOptions(shardyOnly, axisSizes, more);
  }

  /** Returns whether a sharding or an axis differs from the program's text. */
  public boolean changesProgram() {
    return !axisSizes.isEmpty() || !shardings.isEmpty();
  }
}
