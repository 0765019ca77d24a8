package dev.settle.sharding.cost.dot;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.support.Saturating;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Gives each shard of one side's free dimensions to a group of devices. Every group then needs all
 * of the other side.
 */
final class FreeGroups {
  private final Product product;
  private final Operand divided;
  private final Operand other;
  private final Layout result;
  private final int[] dimensions;
  private final List<Axis> group;
  private final long groups;

  private FreeGroups(Product product, Operand divided, Operand other, int[] dimensions) {
    this.product = product;
    this.divided = divided;
    this.other = other;
    this.dimensions = dimensions;
    result = product.layout();
    group = result.parts(divided.inResult(dimensions));
    groups = Parts.count(group);
  }

  static Optional<Tensor> partition(Product product, boolean inPlace) {
    Operand left = product.left();
    Operand right = product.right();
    Layout result = product.layout();
    boolean leftFits = fits(left, result);
    boolean rightFits = fits(right, result);
    boolean dividesLeft;
    if (leftFits && rightFits) {
      // Whichever side is not divided is gathered, so gather the smaller.
      dividesLeft =
          Saturating.multiply(left.freeShards(), right.tensor.tileBytes())
              < Saturating.multiply(right.freeShards(), left.tensor.tileBytes());
    } else if (leftFits || rightFits) {
      dividesLeft = leftFits;
    } else {
      dividesLeft = left.freeShards() > 1 && result.shards(left.inResult(left.free)) > 1;
    }
    Operand divided = dividesLeft ? left : right;
    int[] dimensions = leftFits || rightFits ? divided.free : fittingDimensions(divided, result);
    if (dimensions.length == 0) {
      return Optional.empty();
    }
    return new FreeGroups(product, divided, dividesLeft ? right : left, dimensions)
        .solve(inPlace, dividesLeft);
  }

  private static boolean fits(Operand side, Layout result) {
    return side.freeShards() > 1 && side.freeShards() == result.shards(side.inResult(side.free));
  }

  private static int[] fittingDimensions(Operand side, Layout result) {
    return IntStream.of(side.free)
        .filter(d -> side.layout().shards(d) > 1)
        .filter(d -> side.layout().shards(d) == result.shards(side.inResult(d)))
        .toArray();
  }

  private Optional<Tensor> solve(boolean inPlace, boolean dividesLeft) {
    Layout retiled =
        Product.retiled(divided.layout(), dimensions, result, divided.inResult(dimensions));
    Layout aligned = retiled.aligned(retiled.parts(dimensions), result, group, false);
    if (inPlace && !aligned.equals(divided.layout())) {
      return Optional.empty();
    }
    Tensor copied =
        copyToGroups(other.tensor)
            .or(() -> copyToGroups(other.tensor.convert(expectedLayout())))
            .orElseGet(other.tensor::replicate);
    Operand piece = divided.convert(aligned).within(group);
    Operand whole = other.with(copied).within(group);
    return Optional.of(
        dividesLeft
            ? product.inGroups(piece, whole, result, group)
            : product.inGroups(whole, piece, result, group));
  }

  /** Converts the other side so that each group has all of it, if XLA finds a short way. */
  private Optional<Tensor> copyToGroups(Tensor tensor) {
    Layout layout = tensor.layout();
    if (layout.spare().containsAll(group)) {
      return Optional.of(tensor);
    }
    if (layout.copies() % groups == 0) {
      return Optional.of(tensor.convert(withSpareGroup(layout)));
    }
    return layout
        .dimensionsWith(group)
        .or(() -> dimensionsToGather(tensor))
        .map(gathered -> gather(tensor, gathered));
  }

  /** Swaps the spare parts with the dimension that has the group's, or else reorders devices. */
  private Layout withSpareGroup(Layout layout) {
    for (int d = layout.rank() - 1; d >= 0; d--) {
      if (layout.parts(d).containsAll(group)) {
        return layout.with(d, layout.spare());
      }
    }
    return layout.aligned(Parts.major(layout.spare(), groups), result, group, true);
  }

  private Optional<int[]> dimensionsToGather(Tensor tensor) {
    boolean mayGatherContracted =
        other.contractedShards() == groups
            && other.freeShards() == result.shards(other.inResult(other.free));
    boolean mayGatherFree =
        other.freeShards() == groups && other.contractedShards() == divided.contractedShards();
    Optional<int[]> chosen = Optional.empty();
    if (mayGatherContracted
        && (!mayGatherFree || tensor.tileBytes() <= product.result().tileBytes())) {
      chosen = Optional.of(other.contracted);
    } else if (mayGatherFree) {
      chosen = Optional.of(other.free);
    }
    return chosen.filter(gathered -> tensor.layout().shards(gathered) == groups);
  }

  private Tensor gather(Tensor tensor, int[] gathered) {
    Layout layout = tensor.layout();
    Layout aligned = layout.aligned(layout.parts(gathered), result, group, true);
    Layout target = aligned.replicate(gathered);
    boolean staysInPlace = layout.copies() > 1 && layout.replicate(gathered).equals(target);
    return (staysInPlace ? tensor : tensor.convert(aligned)).convert(target);
  }

  /** Returns the layout that the result and the divided side together suggest for the other. */
  private Layout expectedLayout() {
    Layout fromResult = other.likeResult(result);
    Layout fromOperand = other.like(divided);
    List<List<Axis>> merged = new ArrayList<>();
    List<Axis> used = new ArrayList<>();
    for (int d = 0; d < fromResult.rank(); d++) {
      List<Axis> a = fromResult.parts(d);
      List<Axis> b = fromOperand.parts(d);
      List<Axis> parts = a.isEmpty() ? b : a;
      if ((!b.isEmpty() && !b.equals(parts)) || parts.stream().anyMatch(used::contains)) {
        return fromOperand.tiles() > fromResult.tiles() ? fromOperand : fromResult;
      }
      merged.add(parts);
      used.addAll(parts);
    }
    return fromResult.with(merged);
  }
}
