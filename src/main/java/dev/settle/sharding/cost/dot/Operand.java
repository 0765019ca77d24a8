package dev.settle.sharding.cost.dot;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.Arrays;
import java.util.List;

/** One side of a product, with the part that each of its dimensions plays. */
public final class Operand {
  final Tensor tensor;
  final int[] batch;
  final int[] contracted;
  final int[] free;

  /** For each dimension, the result's that it becomes, or -1. */
  private final int[] inResult;

  /**
   * Describes an operand. The two sides list their batch and contracted dimensions in the same
   * order. A dimension may be in no list, as a convolution's spatial ones are.
   *
   * @param free the dimensions that the result has and the other side has not
   * @param inResult for each dimension, the result's that it becomes, or -1
   */
  public Operand(Tensor tensor, int[] batch, int[] contracted, int[] free, int[] inResult) {
    this.tensor = tensor;
    this.batch = batch;
    this.contracted = contracted;
    this.free = free;
    this.inResult = inResult;
  }

  /** Returns the tensor. */
  public Tensor tensor() {
    return tensor;
  }

  /** Returns the same side with another tensor. */
  Operand with(Tensor next) {
    return new Operand(next, batch, contracted, free, inResult);
  }

  Layout layout() {
    return tensor.layout();
  }

  Operand convert(Layout target) {
    return with(tensor.convert(target));
  }

  Operand within(List<Axis> group) {
    return with(tensor.within(group));
  }

  long batchShards() {
    return layout().shards(batch);
  }

  long contractedShards() {
    return layout().shards(contracted);
  }

  long freeShards() {
    return layout().shards(free);
  }

  /** Returns the result's dimensions that some of this side's become. */
  int[] inResult(int... dimensions) {
    int[] mapped = new int[dimensions.length];
    Arrays.setAll(mapped, i -> inResult[dimensions[i]]);
    return mapped;
  }

  /** Returns the layout in which this side's dimensions are divided as the result's are. */
  Layout likeResult(Layout result) {
    return result.project(inResult);
  }

  /** Returns the layout whose batch and contracted dimensions are divided as the other side's. */
  Layout like(Operand other) {
    int[] sources = none(tensor.rank());
    for (int i = 0; i < batch.length; i++) {
      sources[batch[i]] = other.batch[i];
    }
    for (int i = 0; i < contracted.length; i++) {
      sources[contracted[i]] = other.contracted[i];
    }
    return other.layout().project(sources);
  }

  /** Returns the layout of a result whose dimensions are divided as this side's are. */
  Layout toResult(int rank) {
    int[] sources = none(rank);
    for (int d = 0; d < inResult.length; d++) {
      if (inResult[d] >= 0) {
        sources[inResult[d]] = d;
      }
    }
    return layout().project(sources);
  }

  /** Writes the sizes of this side's tile into those of the result's. */
  void shapeResult(long[] resultTile) {
    long[] tile = tensor.tileShape();
    for (int d = 0; d < inResult.length; d++) {
      if (inResult[d] >= 0) {
        resultTile[inResult[d]] = tile[d];
      }
    }
  }

  private static int[] none(int rank) {
    int[] sources = new int[rank];
    Arrays.fill(sources, -1);
    return sources;
  }
}
