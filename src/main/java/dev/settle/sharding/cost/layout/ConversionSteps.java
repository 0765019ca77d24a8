package dev.settle.sharding.cost.layout;

import static dev.settle.sharding.cost.layout.CollectiveKind.ALL_GATHER;
import static dev.settle.sharding.cost.layout.CollectiveKind.ALL_REDUCE;
import static dev.settle.sharding.cost.layout.CollectiveKind.COLLECTIVE_PERMUTE;

import dev.settle.lattice.sharding.Axis;
import java.util.ArrayList;
import java.util.List;

/** The single steps that conversions are made of, apart from {@link AllToAll}. */
public final class ConversionSteps {
  private ConversionSteps() {}

  /** Sends each tile to its device in a layout that has the same numbers of shards. */
  static Tensor permute(Tensor tensor, Layout target) {
    if (tensor.layout().equals(target)) {
      return tensor;
    }
    List<Axis> from = tensor.layout().allParts();
    List<Axis> to = target.allParts();
    List<Axis> moved = new ArrayList<>();
    long fromStride = 1;
    for (Axis part : from) {
      int position = to.indexOf(part);
      if (position < 0 || Parts.count(to.subList(0, position)) != fromStride) {
        moved.add(part);
      }
      fromStride *= part.size();
    }
    return tensor.after(COLLECTIVE_PERMUTE, moved, tensor.tileBytes(), target);
  }

  /** Gathers tiles into those of a layout that the tensor's {@linkplain Layout#refines refines}. */
  static Tensor gather(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    long[] tile = tensor.tileShape();
    long[] wanted = target.tileShape(tensor.shape());
    Tensor result = tensor;
    List<List<Axis>> lost = new ArrayList<>();
    for (int d = 0; d < tile.length; d++) {
      lost.add(Parts.without(source.parts(d), target.parts(d)));
      result = realign(result, d, target.parts(d), tile[d] * Parts.count(lost.get(d)), wanted[d]);
    }
    // Where most shards are only padding, XLA adds up masked copies instead of gathering them.
    List<Axis> fromOneDevice = new ArrayList<>();
    List<Integer> summed = new ArrayList<>();
    List<Integer> gathered = new ArrayList<>();
    for (int d = tile.length - 1; d >= 0; d--) {
      if (wanted[d] == tile[d]) {
        fromOneDevice.addAll(lost.get(d));
      } else if (wanted[d] <= Parts.count(lost.get(d)) / 2) {
        summed.add(d);
      } else {
        gathered.add(d);
      }
    }
    result = result.after(ALL_REDUCE, fromOneDevice, tensor.bytesOf(tile), target);
    for (int d : gathered) {
      tile[d] *= Parts.count(lost.get(d));
      result = result.after(ALL_GATHER, lost.get(d), tensor.bytesOf(tile), target);
    }
    for (int d : summed) {
      result = result.after(ALL_REDUCE, lost.get(d), tensor.bytesOf(wanted), target);
    }
    return result;
  }

  /** Cuts tiles into those of a layout that {@linkplain Layout#refines refines} the tensor's. */
  static Tensor slice(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    long[] tile = tensor.tileShape();
    long[] wanted = target.tileShape(tensor.shape());
    Tensor result = tensor;
    for (int d = 0; d < tile.length; d++) {
      long pieces = target.shards(d) / source.shards(d);
      result = realign(result, d, source.parts(d), tile[d], wanted[d] * pieces);
    }
    return result.as(target);
  }

  /**
   * Moves the borders between the shards of a dimension, from every {@code have} elements to every
   * {@code want}. That is needed when uneven shards are padded differently. Each device gets the
   * elements that it lacks from its neighbours, and the last border moves farthest.
   */
  public static Tensor realign(
      Tensor tensor, int dimension, List<Axis> parts, long have, long want) {
    long farthest = Math.abs(have - want) * (Parts.count(parts) - 1);
    if (farthest == 0) {
      return tensor;
    }
    long[] halo = tensor.tileShape();
    halo[dimension] = Math.min(farthest, halo[dimension]);
    return tensor.after(COLLECTIVE_PERMUTE, parts, tensor.bytesOf(halo), tensor.layout());
  }
}
