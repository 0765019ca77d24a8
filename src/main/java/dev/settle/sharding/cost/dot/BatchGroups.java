package dev.settle.sharding.cost.dot;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gives each shard of the batch dimensions to a group of devices. */
final class BatchGroups {
  private final Product product;
  private final boolean inPlace;
  private final Operand left;
  private final Operand right;
  private final Layout result;
  private final int[] resultBatch;

  BatchGroups(Product product, boolean inPlace) {
    this.product = product;
    this.inPlace = inPlace;
    left = product.left();
    right = product.right();
    result = product.layout();
    resultBatch = left.inResult(left.batch);
  }

  Optional<Tensor> partition() {
    long groups = result.shards(resultBatch);
    if (groups == 1 || (left.batchShards() != groups && right.batchShards() != groups)) {
      return Optional.empty();
    }
    if (operandsAgree()) {
      return Optional.of(followOperands());
    }
    List<Axis> group = result.parts(resultBatch);
    Optional<Layout> forLeft = followResult(left, right);
    Optional<Layout> forRight = followResult(right, left);
    if (forLeft.isEmpty() || forRight.isEmpty()) {
      return Optional.empty();
    }
    Operand innerLeft = left.convert(forLeft.get()).within(group);
    Operand innerRight = right.convert(forRight.get()).within(group);
    return Optional.of(product.inGroups(innerLeft, innerRight, result, group));
  }

  private boolean operandsAgree() {
    return IntStream.range(0, left.batch.length)
            .allMatch(
                i -> left.layout().shards(left.batch[i]) == right.layout().shards(right.batch[i]))
        && (!inPlace || groupOf(left).equals(groupOf(right)));
  }

  private static List<Axis> groupOf(Operand side) {
    return side.layout().parts(side.batch);
  }

  /** The operand with the larger tile stays where it is. */
  private Tensor followOperands() {
    Operand model = left.tensor.tileBytes() > right.tensor.tileBytes() ? left : right;
    List<Axis> group = groupOf(model);
    Operand a = left.convert(left.layout().aligned(groupOf(left), model.layout(), group, false));
    Operand b = right.convert(right.layout().aligned(groupOf(right), model.layout(), group, false));
    Layout retiled = Product.retiled(result, resultBatch, a.layout(), a.batch);
    Layout outer = retiled.aligned(retiled.parts(resultBatch), a.layout(), group, false);
    return product.inGroups(a.within(group), b.within(group), outer, group);
  }

  /** Returns a layout of one side with the result's batch shards, if XLA finds one. */
  private Optional<Layout> followResult(Operand side, Operand other) {
    Layout layout = side.layout();
    if (layout.isReplicated()) {
      return Optional.of(side.likeResult(result).replicate(side.free));
    }
    long[] counts = layout.shardCounts();
    for (int i = 0; i < side.batch.length; i++) {
      counts[side.batch[i]] = result.shards(resultBatch[i]);
    }
    long groups = result.shards(resultBatch);
    if (groups % side.batchShards() != 0) {
      return Optional.empty();
    }
    // The further batch shards need devices: spare ones, or those of another kind of dimension.
    long needed = groups / side.batchShards();
    if (layout.copies() % needed != 0) {
      boolean keepsContracted =
          needed != side.contractedShards() || needed == other.contractedShards();
      if (needed == side.freeShards() && keepsContracted) {
        Arrays.stream(side.free).forEach(d -> counts[d] = 1);
      } else if (needed == side.contractedShards()) {
        Arrays.stream(side.contracted).forEach(d -> counts[d] = 1);
      } else {
        return Optional.empty();
      }
    }
    Layout retiled = layout.retiled(counts);
    Layout aligned =
        retiled.aligned(retiled.parts(side.batch), result, result.parts(resultBatch), false);
    return inPlace && !aligned.equals(layout) ? Optional.empty() : Optional.of(aligned);
  }
}
