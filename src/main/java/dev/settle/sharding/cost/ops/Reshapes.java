package dev.settle.sharding.cost.ops;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.ConversionSteps;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.support.Saturating;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Partitions {@code reshape}, which is free between layouts that give devices the same elements.
 */
final class Reshapes {
  private Reshapes() {}

  static Tensor partition(PartitionedOp site) {
    Tensor operand = site.operand(0);
    Tensor result = site.result();
    if (result.layout().isReplicated() || operand.elements() == 0) {
      return site.replicated().get(0);
    }
    Optional<Layout> needed = reshaped(result.layout(), result.shape(), operand.shape());
    Optional<Tensor> inPlace =
        reshaped(operand.layout(), operand.shape(), result.shape())
            .map(layout -> site.compute(layout, operand));
    if (needed.isEmpty()) {
      return inPlace.orElseGet(() -> inGroups(site));
    }
    Tensor computed = site.compute(result.layout(), operand.convert(needed.get()));
    inPlace.ifPresent(computed::remember);
    return computed;
  }

  /** Returns the layout of the new shape in which every device has the same elements, if any. */
  private static Optional<Layout> reshaped(Layout layout, long[] from, long[] to) {
    List<List<Axis>> dimensions = new ArrayList<>();
    IntStream.range(0, to.length).forEach(d -> dimensions.add(new ArrayList<>()));
    for (int d = 0; d < from.length; d++) {
      if (!place(layout.parts(d), before(from, d), from[d], to, dimensions)) {
        return Optional.empty();
      }
    }
    return Optional.of(layout.with(dimensions));
  }

  /**
   * Adds one dimension's parts to the new dimensions, and returns whether they all fit.
   *
   * @param start the product of the sizes of the dimensions before it
   */
  private static boolean place(
      List<Axis> parts, long start, long size, long[] to, List<List<Axis>> dimensions) {
    if (size % Parts.count(parts) != 0) {
      // Padding keeps its meaning only in a dimension that the reshape leaves alone.
      return IntStream.range(0, to.length)
          .filter(d -> before(to, d) == start && to[d] == size && dimensions.get(d).isEmpty())
          .limit(1)
          .anyMatch(d -> dimensions.get(d).addAll(parts));
    }
    long position = start;
    for (Axis part : parts) {
      int d = 0;
      while (d < to.length && !continues(to, d, Parts.count(dimensions.get(d)), position, part)) {
        d++;
      }
      if (d == to.length) {
        return false;
      }
      dimensions.get(d).add(part);
      position *= part.size();
    }
    return true;
  }

  private static boolean continues(long[] shape, int d, long shards, long position, Axis part) {
    return before(shape, d) * shards == position && shape[d] % (shards * part.size()) == 0;
  }

  private static long before(long[] shape, int dimension) {
    return IntStream.range(0, dimension).mapToLong(d -> shape[d]).reduce(1, Saturating::multiply);
  }

  /**
   * Keeps the shards of the dimensions that survive the reshape, and handles the rest in groups.
   */
  private static Tensor inGroups(PartitionedOp site) {
    Tensor operand = site.operand(0);
    Tensor result = site.result();
    Layout source = operand.layout();
    Layout surviving = source.replicated(source.rank());
    Layout natural = source.replicated(result.rank());
    for (int d = 0; d < source.rank(); d++) {
      Layout more = surviving.with(d, source.parts(d));
      Optional<Layout> after = reshaped(more, operand.shape(), result.shape());
      if (after.isPresent()) {
        surviving = more;
        natural = after.get();
      }
    }
    int[] kept = dividedDimensions(natural);
    List<Axis> group = natural.parts(kept);
    Layout wanted = result.layout();
    Layout outer = natural;
    if (wanted.tiles() > natural.tiles() && haveSameShards(wanted, natural, kept)) {
      outer = wanted.aligned(wanted.parts(kept), source, group, false);
    }
    Tensor piece = group.isEmpty() ? operand : operand.within(group);
    return site.compute(outer, rearrange(piece, result.as(outer).within(group)));
  }

  private static boolean haveSameShards(Layout a, Layout b, int[] dimensions) {
    return IntStream.of(dimensions).allMatch(d -> a.shards(d) == b.shards(d));
  }

  private static int[] dividedDimensions(Layout layout) {
    return IntStream.range(0, layout.rank()).filter(d -> layout.shards(d) > 1).toArray();
  }

  /**
   * Moves the borders of the shards if one uneven dimension is split or merged, or else gathers.
   */
  private static Tensor rearrange(Tensor operand, Tensor result) {
    int[] from = dividedDimensions(operand.layout());
    int[] to = dividedDimensions(result.layout());
    if (from.length != 1
        || to.length != 1
        || operand.layout().tiles() != result.layout().tiles()
        || before(operand.shape(), from[0]) != before(result.shape(), to[0])) {
      return operand.replicate();
    }
    long oldSize = operand.size(from[0]);
    long newSize = result.size(to[0]);
    long oldShard = operand.tileShape()[from[0]];
    long newShard = result.tileShape()[to[0]];
    List<Axis> parts = result.layout().parts(to[0]);
    Layout aligned = operand.layout().with(from[0], parts);
    if (oldSize % newSize == 0) {
      long wanted = newShard * (oldSize / newSize);
      return ConversionSteps.realign(operand.convert(aligned), from[0], parts, oldShard, wanted);
    }
    if (newSize % oldSize == 0) {
      Tensor merged = result.computed(result.layout(), List.of(operand.convert(aligned)));
      return ConversionSteps.realign(
          merged, to[0], parts, oldShard * (newSize / oldSize), newShard);
    }
    return operand.replicate();
  }
}
