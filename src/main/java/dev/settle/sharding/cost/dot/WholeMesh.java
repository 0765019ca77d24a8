package dev.settle.sharding.cost.dot;

import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.Optional;

/** The products in which one kind of dimension is divided over all the devices. */
final class WholeMesh {
  private final Product product;
  private final Operand left;
  private final Operand right;
  private final Layout result;
  private final long devices;

  /** Whether grouping has failed, so that both operands may be converted to fit the result. */
  private final boolean isLastResort;

  WholeMesh(Product product, boolean isLastResort) {
    this.product = product;
    this.isLastResort = isLastResort;
    left = product.left();
    right = product.right();
    result = product.layout();
    devices = result.devices();
  }

  Optional<Tensor> partition() {
    if (result.isPartiallyReplicated()) {
      return Optional.empty();
    }
    if (left.batchShards() == devices && right.like(left).equals(right.layout())) {
      return Optional.of(
          product.multiply(left, right, left.toResult(result.rank())).convert(result));
    }
    if (fitsResult(left, left.batch) || fitsResult(right, right.batch)) {
      return Optional.of(fitBothToResult());
    }
    if (left.contractedShards() == devices && right.contractedShards() == devices) {
      boolean movesLeft = left.tensor.bytes() < right.tensor.bytes();
      return Optional.of(movesLeft ? contractAs(right, left) : contractAs(left, right));
    }
    if (fitsResult(left, left.free) || fitsResult(right, right.free)) {
      return Optional.of(fitBothToResult());
    }
    if (isLastResort
        && (spansResult(left, left.batch)
            || spansResult(left, left.free)
            || spansResult(right, right.free))) {
      return Optional.of(fitBothToResult());
    }
    if (isCheaperToSum(right, left)) {
      return Optional.of(contractAs(right, left));
    }
    return isCheaperToSum(left, right) ? Optional.of(contractAs(left, right)) : Optional.empty();
  }

  private boolean spansResult(Operand side, int[] dimensions) {
    return result.shards(side.inResult(dimensions)) == devices;
  }

  private boolean fitsResult(Operand side, int[] dimensions) {
    return spansResult(side, dimensions) && side.likeResult(result).equals(side.layout());
  }

  private Tensor fitBothToResult() {
    return product.multiply(product.likeResult(left), product.likeResult(right), result);
  }

  /** Returns whether an all-reduce of the result moves less than gathering {@code divided}. */
  private boolean isCheaperToSum(Operand divided, Operand other) {
    return result.isReplicated()
        && divided.contractedShards() == devices
        && other.layout().isReplicated()
        && divided.tensor.elements() > product.result().elements();
  }

  private Tensor contractAs(Operand model, Operand moved) {
    Tensor partial = product.finish().apply(product.local(model, moved.convert(moved.like(model))));
    return product
        .sum(partial, model.layout(), model.contracted)
        .as(product.result().shape(), result.replicated(result.rank()))
        .convert(result);
  }
}
