package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Axis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Chooses the steps from one layout to another, in XLA's order of preference. XLA looks at the
 * numbers of shards, not at the axes, and mends the order of devices with a permute.
 */
final class Conversions {
  private Conversions() {}

  static Tensor convert(Tensor tensor, Layout target) {
    return directly(tensor, target).orElseGet(() -> rematerialize(tensor, target));
  }

  /** Converts without gathering the whole tensor on the way, if XLA knows how. */
  private static Optional<Tensor> directly(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    if (source.equals(target)) {
      return Optional.of(tensor);
    }
    if (source.isReplicated()) {
      return Optional.of(tensor.as(target));
    }
    if (target.isReplicated()) {
      return Optional.of(ConversionSteps.gather(tensor, target));
    }
    if (Arrays.equals(source.shardCounts(), target.shardCounts())) {
      return Optional.of(ConversionSteps.permute(tensor, target));
    }
    return AllToAll.convert(tensor, target)
        .or(() -> bySlicing(tensor, target))
        .or(() -> byGathering(tensor, target))
        .or(() -> byShifting(tensor, target))
        .or(() -> inTwoSteps(tensor, target))
        .or(() -> inGroups(tensor, target));
  }

  /** XLA's "involuntary full rematerialization". */
  private static Tensor rematerialize(Tensor tensor, Layout target) {
    tensor.trace.rematerializing = true;
    Tensor whole = tensor.replicate();
    tensor.trace.rematerializing = false;
    return whole.convert(target);
  }

  private static Optional<Tensor> bySlicing(Tensor tensor, Layout target) {
    return refinement(tensor.layout(), target)
        .map(finer -> ConversionSteps.permute(ConversionSteps.slice(tensor, finer), target));
  }

  private static Optional<Tensor> byGathering(Tensor tensor, Layout target) {
    return refinement(target, tensor.layout())
        .map(finer -> ConversionSteps.gather(ConversionSteps.permute(tensor, finer), target));
  }

  /** Returns a layout that refines {@code coarse} and has as many shards as {@code fine}. */
  private static Optional<Layout> refinement(Layout coarse, Layout fine) {
    if (fine.refines(coarse)) {
      return Optional.of(fine);
    }
    List<Axis> spare = coarse.spare();
    List<List<Axis>> dimensions = new ArrayList<>();
    for (int d = 0; d < coarse.rank(); d++) {
      List<Axis> added = Parts.major(spare, fine.shards(d) / coarse.shards(d));
      if (coarse.shards(d) * Parts.count(added) != fine.shards(d)) {
        return Optional.empty();
      }
      dimensions.add(Parts.concat(coarse.parts(d), added));
      spare = Parts.without(spare, added);
    }
    return Optional.of(coarse.with(dimensions));
  }

  /** Converts between {@code [x,y]} and {@code [-,x]}: all axes move on by one dimension. */
  private static Optional<Tensor> byShifting(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    int last = source.rank() - 1;
    if (isShifted(target, source)) {
      return AllToAll.convert(tensor, target.replicate(last)).map(moved -> moved.convert(target));
    }
    if (isShifted(source, target)) {
      return AllToAll.convert(tensor.convert(source.replicate(last)), target);
    }
    return Optional.empty();
  }

  private static boolean isShifted(Layout full, Layout partial) {
    return full.copies() == 1
        && partial.copies() > 1
        && IntStream.range(0, full.rank())
            .allMatch(d -> full.parts(d).equals(partial.parts(d + 1)));
  }

  /** Tries the first of XLA's three detours that applies, and no other. */
  private static Optional<Tensor> inTwoSteps(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    int split = dimensionToSplit(tensor, target);
    if (split >= 0) {
      return bySplitting(tensor, target, split);
    }
    for (int d = 0; d < source.rank(); d++) {
      long shards = source.shards(d);
      if (shards > 1 && shards * source.copies() == target.copies()) {
        return directly(tensor.convert(source.replicate(d)), target);
      }
      if (shards == 1
          && source.copies() > 1
          && target.copies() == 1
          && target.shards(d) % source.copies() == 0) {
        return directly(tensor.convert(source.with(d, source.spare())), target);
      }
    }
    return Optional.empty();
  }

  /** Finds a dimension that gains or loses only some of its shards, or returns -1. */
  private static int dimensionToSplit(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    if (source.copies() != target.copies()) {
      return -1;
    }
    long[] have = source.shardCounts();
    long[] want = target.shardCounts();
    List<Integer> partly = new ArrayList<>();
    List<Integer> wholly = new ArrayList<>();
    for (int d = 0; d < have.length; d++) {
      long few = Math.min(have[d], want[d]);
      long many = Math.max(have[d], want[d]);
      if (few == 1 && many > 1) {
        wholly.add(d);
      } else if (few < many
          && many % few == 0
          && Parts.shardSize(tensor.size(d), few) * few % many == 0) {
        partly.add(d);
      }
    }
    return partly.stream()
        .filter(d -> wholly.stream().anyMatch(e -> have[d] * have[e] == want[d] * want[e]))
        .findFirst()
        .or(() -> partly.stream().filter(d -> have[d] > want[d]).findFirst())
        .orElse(-1);
  }

  /** Views a dimension as two, of which the major one keeps its number of shards. */
  private static Optional<Tensor> bySplitting(Tensor tensor, Layout target, int dimension) {
    Layout source = tensor.layout();
    long kept = Math.min(source.shards(dimension), target.shards(dimension));
    long[] shape = new long[tensor.rank() + 1];
    Arrays.setAll(shape, d -> tensor.size(d > dimension ? d - 1 : d));
    shape[dimension] = kept;
    shape[dimension + 1] = tensor.tileShape()[dimension] * (source.shards(dimension) / kept);
    Tensor view = tensor.as(shape, split(source, dimension, kept));
    return directly(view, split(target, dimension, kept))
        .map(converted -> converted.as(tensor.shape(), target));
  }

  private static Layout split(Layout layout, int dimension, long majorShards) {
    List<List<Axis>> dimensions = new ArrayList<>(layout.dimensions());
    dimensions.set(dimension, Parts.major(layout.parts(dimension), majorShards));
    dimensions.add(dimension + 1, Parts.minor(layout.parts(dimension), majorShards));
    return layout.with(dimensions);
  }

  /** Sets aside the dimensions that keep their numbers of shards, and converts the others. */
  private static Optional<Tensor> inGroups(Tensor tensor, Layout target) {
    Layout source = tensor.layout();
    int[] kept =
        IntStream.range(0, source.rank())
            .filter(d -> source.shards(d) > 1 && source.shards(d) == target.shards(d))
            .toArray();
    if (kept.length == 0) {
      return Optional.empty();
    }
    List<Axis> group = source.parts(kept);
    Layout aligned = target.aligned(target.parts(kept), source, group, false);
    Tensor piece =
        tensor.as(Tensor.shapeWithin(tensor.shape(), source, group), source.within(group));
    Tensor converted = convert(piece, aligned.within(group)).as(tensor.shape(), aligned);
    return Optional.of(ConversionSteps.permute(converted, target));
  }
}
