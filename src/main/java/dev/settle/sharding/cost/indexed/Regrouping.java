package dev.settle.sharding.cost.indexed;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** Changes a layout so that its groups of devices are those of another tensor. */
final class Regrouping {
  private Regrouping() {}

  /** Returns {@code layout} with the shards of {@code other} as well, if the two fit together. */
  static Layout merged(Layout layout, Layout other) {
    List<List<Axis>> dimensions = new ArrayList<>();
    for (int d = 0; d < layout.rank(); d++) {
      if (Parts.startsWith(layout.parts(d), other.parts(d))) {
        dimensions.add(layout.parts(d));
      } else if (Parts.startsWith(other.parts(d), layout.parts(d))) {
        dimensions.add(other.parts(d));
      } else {
        return layout;
      }
    }
    List<Axis> used = dimensions.stream().flatMap(List::stream).toList();
    return new HashSet<>(used).size() == used.size() ? layout.with(dimensions) : layout;
  }

  /** Divides some dimensions of a replicated layout as {@code model} divides some of its own. */
  static Layout like(Layout layout, int[] dimensions, Layout model, int[] ofModel) {
    Layout result = layout;
    for (int i = 0; i < dimensions.length; i++) {
      result = result.with(dimensions[i], model.parts(ofModel[i]));
    }
    return result;
  }

  /**
   * Divides some dimensions as {@code model} divides some of its own, while the others keep their
   * numbers of shards. Returns nothing if there are too few copies to turn into shards.
   */
  static Optional<Layout> matching(Layout layout, int[] dimensions, Layout model, int[] ofModel) {
    long[] counts = layout.shardCounts();
    boolean grows = layout.shards(dimensions) != model.shards(ofModel);
    long copies = layout.copies();
    for (int i = 0; i < dimensions.length; i++) {
      long have = counts[dimensions[i]];
      long want = model.shards(ofModel[i]);
      if (grows) {
        if (want % have != 0 || copies % (want / have) != 0) {
          return Optional.empty();
        }
        copies /= want / have;
      }
      counts[dimensions[i]] = want;
    }
    Layout retiled = layout.retiled(counts);
    return Optional.of(
        retiled.aligned(retiled.parts(dimensions), model, model.parts(ofModel), false));
  }

  /**
   * Returns a layout in which every group of devices holds a whole copy of the tensor. XLA keeps as
   * many shards as it can, but not their devices.
   *
   * @param group the parts that tell the groups apart in {@code reference}
   * @param donors the dimensions that may give up shards, in the order in which they do
   */
  static Layout copiedAlong(List<Axis> group, Layout reference, Layout layout, int[] donors) {
    long groups = Parts.count(group);
    if (layout.copies() % groups == 0) {
      return layout.aligned(Parts.major(layout.spare(), groups), reference, group, false);
    }
    Layout whole = layout.replicated(layout.rank());
    if (groups % layout.copies() != 0) {
      return whole;
    }
    long missing = groups / layout.copies();
    long[] counts = layout.shardCounts();
    for (int d : donors) {
      // XLA's factorization leaves out the last odd prime, so in effect only halves are given up.
      while (missing % 2 == 0 && counts[d] % 2 == 0) {
        missing /= 2;
        counts[d] /= 2;
      }
    }
    if (missing > 1) {
      return whole;
    }
    Layout coarser = whole.retiled(counts);
    return coarser.aligned(coarser.spare(), reference, group, false);
  }
}
