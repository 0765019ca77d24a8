package dev.settle.sharding.cost.halo;

import static dev.settle.sharding.cost.layout.CollectiveKind.COLLECTIVE_PERMUTE;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.LongUnaryOperator;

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
      Optional<List<Permute>> permutes = halo.permutes();
      if (permutes.isEmpty()) {
        return Optional.empty();
      }
      for (Permute permute : permutes.get()) {
        tile[dimension] = permute.size();
        List<Axis> parts = tensor.layout().parts(dimension);
        result = permute(result, permute.crossed(parts, halo.holder()), tile);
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
        Permute shift = Permute.shift(tile[dimension], distance, shards);
        List<Axis> parts = tensor.layout().parts(dimension);
        result = permute(result, shift.crossed(parts, LongUnaryOperator.identity()), tile);
      }
    }
    return result;
  }

  /** Sends each tile to the device at the opposite end of some parts of the mesh. */
  public static Tensor mirror(Tensor tensor, List<Axis> parts) {
    return permute(tensor, parts, tensor.tileShape());
  }

  private static Tensor permute(Tensor tensor, List<Axis> parts, long[] sent) {
    return tensor.after(COLLECTIVE_PERMUTE, parts, tensor.bytesOf(sent), tensor.layout());
  }
}
