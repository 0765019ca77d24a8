package dev.settle.sharding.cost.halo;

import dev.settle.sharding.cost.layout.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The elements that each shard of one dimension must read, of which its neighbours hold some.
 *
 * @param shardSize the elements in one shard
 * @param length the elements in all shards, without the padding of the last
 * @param start for the number of a shard, the position of the first element that it reads. It may
 *     lie outside the dimension.
 * @param limit likewise, the position after the last
 * @param holder for the number of a shard, its number among all, since idle ones may be left out
 */
public record Halo(
    long shards,
    long shardSize,
    long length,
    LongUnaryOperator start,
    LongUnaryOperator limit,
    LongUnaryOperator holder) {
  /** Describes a dimension in which all shards take part. */
  public Halo(
      long shards, long shardSize, long length, LongUnaryOperator start, LongUnaryOperator limit) {
    this(shards, shardSize, length, start, limit, LongUnaryOperator.identity());
  }

  /** Returns the most elements that one shard reads. */
  long width() {
    return max(0, shards, shard -> limit.applyAsLong(shard) - start.applyAsLong(shard));
  }

  /**
   * Returns the permutes, or nothing if a shard needs so much of the dimension that XLA gathers it
   * instead.
   */
  Optional<List<Permute>> permutes() {
    long farthest = Math.max(max(0, shards, this::before), max(0, shards, this::after));
    if (farthest <= 2 * width()) {
      return shifts();
    }
    boolean isNarrow = 2 * width() < shards * shardSize;
    return isNarrow ? Optional.of(DirectSends.permutes(this)) : Optional.empty();
  }

  /** Every shard gets the same part of its first, second and further neighbours on each side. */
  private Optional<List<Permute>> shifts() {
    long before = max(1, shards, this::before);
    long after = max(0, shards - 1, this::after);
    boolean needsAll = before + after + shardSize >= shards * shardSize;
    // The range that any shard reads, measured from its own first element.
    long from = -max(0, shards, this::before);
    long to = shardSize + max(0, shards, this::after);
    if ((needsAll && Math.max(before, after) > shardSize) || from >= to) {
      return Optional.empty();
    }
    List<Permute> permutes = new ArrayList<>();
    long first = Math.max(1 - shards, Math.floorDiv(-before, shardSize));
    long last = Math.min(shards - 1, Parts.shardSize(after, shardSize));
    for (long distance = first; distance < 0; distance++) {
      permutes.add(Permute.shift(overlap(distance, -before, to), -distance, shards));
    }
    for (long distance = 1; distance <= last; distance++) {
      permutes.add(Permute.shift(overlap(distance, from, shardSize + after), distance, shards));
    }
    permutes.removeIf(permute -> permute.size() <= 0);
    return Optional.of(permutes);
  }

  private long overlap(long distance, long from, long to) {
    return Math.min(to, (distance + 1) * shardSize) - Math.max(from, distance * shardSize);
  }

  private long before(long shard) {
    return shard * shardSize - start.applyAsLong(shard);
  }

  private long after(long shard) {
    return limit.applyAsLong(shard) - (shard + 1) * shardSize;
  }

  private static long max(long from, long to, LongUnaryOperator ofShard) {
    return LongStream.range(from, to).map(ofShard).max().orElse(0);
  }
}
