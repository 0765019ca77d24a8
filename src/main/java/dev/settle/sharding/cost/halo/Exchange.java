package dev.settle.sharding.cost.halo;

import static dev.settle.sharding.cost.layout.CollectiveKind.COLLECTIVE_PERMUTE;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.eclipse.collections.api.list.primitive.LongList;

/** The permutes that move elements between the shards of a dimension. */
public final class Exchange {
  private Exchange() {}

  /**
   * Exchanges halos along one dimension after another, so later ones carry the corners.
   *
   * @param halos by dimension
   * @return the tensor after the permutes, or nothing if XLA would rather gather it
   */
  public static Optional<Tensor> halos(Tensor tensor, SortedMap<Integer, Halo> halos) {
    long[] tile = tensor.tileShape();
    halos.forEach((dimension, halo) -> tile[dimension] = halo.shardSize());
    Tensor result = tensor;
    for (Map.Entry<Integer, Halo> entry : halos.entrySet()) {
      int dimension = entry.getKey();
      Halo halo = entry.getValue();
      if (halo.shards() == 1 || halo.shardSize() == 0) {
        continue;
      }
      Optional<LongList> sizes = halo.permutes();
      if (sizes.isEmpty()) {
        return Optional.empty();
      }
      for (long size : sizes.get().toArray()) {
        tile[dimension] = size;
        result = permute(result, tensor.layout().parts(dimension), tile);
      }
      tile[dimension] = halo.width();
    }
    return Optional.of(result);
  }

  /** Moves every element on by {@code amount} places, and those at the end to the start. */
  public static Tensor rotate(Tensor tensor, int dimension, long amount) {
    long length = tensor.size(dimension);
    if (length == 0 || amount % length == 0) {
      return tensor;
    }
    long shardSize = tensor.tileShape()[dimension];
    long padded = Parts.shardSize(length, shardSize) * shardSize;
    Tensor result = rotateShards(tensor, dimension, amount % length, padded);
    if (padded == length) {
      return result;
    }
    // The elements that wrap around must also pass the padding of the last shard.
    return rotateShards(result, dimension, (amount % length + padded - length) % padded, padded);
  }

  /** A shard is made of the end of one other shard and the start of the next. */
  private static Tensor rotateShards(Tensor tensor, int dimension, long amount, long padded) {
    long[] tile = tensor.tileShape();
    long shardSize = tile[dimension];
    long shards = padded / shardSize;
    long spill = amount % shardSize;
    Tensor result = tensor;
    for (int further = 0; further <= 1; further++) {
      long distance = (amount / shardSize + further) % shards;
      tile[dimension] = further == 0 ? shardSize - spill : spill;
      if (distance > 0 && tile[dimension] > 0) {
        result = permute(result, changedBy(distance, tensor.layout().parts(dimension)), tile);
      }
    }
    return result;
  }

  /** Leaves out the minor parts that a step of {@code distance} shards goes around in full. */
  private static List<Axis> changedBy(long distance, List<Axis> parts) {
    int count = parts.size();
    while (count > 1 && distance % Parts.count(parts.subList(count - 1, parts.size())) == 0) {
      count--;
    }
    return parts.subList(0, count);
  }

  /** Sends each tile to the device at the opposite end of some dimensions. */
  public static Tensor mirror(Tensor tensor, int[] dimensions) {
    Layout layout = tensor.layout();
    return permute(tensor, layout.parts(dimensions), tensor.tileShape());
  }

  private static Tensor permute(Tensor tensor, List<Axis> parts, long[] sent) {
    return tensor.after(COLLECTIVE_PERMUTE, parts, tensor.bytesOf(sent), tensor.layout());
  }
}
