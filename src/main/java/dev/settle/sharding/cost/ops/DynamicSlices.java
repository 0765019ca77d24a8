package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.Slide;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Partitions the ops that read or write a part of a tensor, at a place that operands give. */
final class DynamicSlices {
  private DynamicSlices() {}

  /** Returns the window of the fixed slice that XLA makes of one whose starts are all literals. */
  static Optional<List<Slide>> asSlice(PartitionedOp site) {
    List<Slide> window = new ArrayList<>();
    for (int d = 0; d < site.result().rank(); d++) {
      Optional<Long> literal = site.constant(1 + d);
      if (literal.isEmpty()) {
        return Optional.empty();
      }
      long room = site.operand(0).size(d) - site.result().size(d);
      long start = Math.max(0, Math.min(literal.get(), room));
      window.add(new Slide(1, 1, -start, start - room, 1, 1));
    }
    return Optional.of(window);
  }

  /** Any device may need any place, so the dimensions that are cut must be whole. */
  static List<Tensor> read(PartitionedOp site) {
    Layout layout = site.result().layout();
    if (layout.shards(cut(site.operand(0), site.result())) > 1) {
      return site.replicated();
    }
    List<Tensor> inputs = new ArrayList<>(site.operands());
    inputs.set(0, site.operand(0).convert(layout));
    return site.computeAll(layout, inputs);
  }

  /** An update that falls within one shard is copied to all, and only its owner applies it. */
  static List<Tensor> update(PartitionedOp site) {
    Tensor base = site.operand(0);
    Tensor update = site.operand(1);
    Layout wanted = site.result().layout();
    int[] cut = cut(base, update);
    boolean staysDivided =
        wanted.shards(cut) > 1 && IntStream.of(cut).allMatch(d -> isWithinOneShard(site, d));
    Layout finer = base.layout().tiles() > wanted.tiles() ? base.layout() : wanted;
    Layout layout = staysDivided ? wanted : finer.replicate(cut);
    List<Tensor> inputs = new ArrayList<>(site.operands());
    inputs.set(0, base.convert(layout));
    inputs.set(1, update.convert(layout.replicate(cut)));
    return site.computeAll(layout, inputs);
  }

  private static boolean isWithinOneShard(PartitionedOp site, int dimension) {
    long size = site.operand(1).size(dimension);
    if (size <= 1 || site.result().layout().shards(dimension) == 1) {
      return true;
    }
    long shardSize = site.result().tileShape()[dimension];
    return site.constant(2 + dimension)
        .filter(start -> start / shardSize == (start + size - 1) / shardSize)
        .isPresent();
  }

  private static int[] cut(Tensor whole, Tensor part) {
    return IntStream.range(0, whole.rank()).filter(d -> whole.size(d) != part.size(d)).toArray();
  }
}
