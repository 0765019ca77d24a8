package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.Geometry;
import dev.settle.sharding.cost.indexed.IndexedOp;
import dev.settle.sharding.cost.indexed.Operands;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;

/** Partitions the ops that move elements about, as their {@link Geometry} says. */
final class Movements {
  private Movements() {}

  static List<Tensor> partition(PartitionedOp site, Geometry geometry) {
    if (site.result().elements() == 0) {
      return site.results();
    }
    if (site.operands().stream().allMatch(operand -> operand.layout().isReplicated())
        && site.result().layout().isReplicated()) {
      return site.replicated();
    }
    if (geometry instanceof Geometry.Gather gather) {
      Operands operands = new Operands(site.operand(0), site.operand(1), site.result());
      return List.of(IndexedOp.gather(gather, operands));
    }
    if (geometry instanceof Geometry.Scatter scatter) {
      return scatter(site, scatter);
    }
    if (geometry instanceof Geometry.Convolution convolution) {
      return List.of(Convolutions.partition(site, convolution));
    }
    if (geometry instanceof Geometry.Slice slice) {
      return Windows.slice(site, slice.window());
    }
    if (geometry instanceof Geometry.DynamicSlice) {
      return DynamicSlices.asSlice(site)
          .map(window -> Windows.slice(site, window))
          .orElseGet(() -> DynamicSlices.read(site));
    }
    if (geometry instanceof Geometry.Concatenate join) {
      return Concatenations.partition(site, join.dimension());
    }
    // For the other ops, XLA divides the work only as far as the result is divided.
    return site.result().layout().isReplicated() ? site.replicated() : byResult(site, geometry);
  }

  private static List<Tensor> byResult(PartitionedOp site, Geometry geometry) {
    if (geometry instanceof Geometry.Pad pad) {
      return Windows.slide(site, pad.window());
    }
    if (geometry instanceof Geometry.ReduceWindow reduce) {
      return Windows.slide(site, reduce.window());
    }
    if (geometry instanceof Geometry.SelectAndScatter select) {
      return Windows.selectAndScatter(site, select.window());
    }
    if (geometry instanceof Geometry.Reverse reverse) {
      return Windows.reverse(site, reverse.dimensions());
    }
    if (geometry instanceof Geometry.Sort sort) {
      return WholeDimensions.sort(site, sort.dimension());
    }
    if (geometry instanceof Geometry.Matrices) {
      int rank = site.result().rank();
      return WholeDimensions.partition(site, rank - 2, rank - 1);
    }
    if (geometry instanceof Geometry.Fourier fourier) {
      return WholeDimensions.fourier(site, fourier);
    }
    return geometry instanceof Geometry.DynamicUpdate
        ? DynamicSlices.update(site)
        : site.replicated();
  }

  /** All the inputs of one scatter are divided alike, and so are all its updates. */
  private static List<Tensor> scatter(PartitionedOp site, Geometry.Scatter scatter) {
    int count = site.results().size();
    Layout wanted = site.result().layout();
    Layout ofInputs = site.operand(0).layout();
    Layout ofUpdates = site.operand(count + 1).layout();
    Tensor[] results = new Tensor[count];
    for (int i = 0; i < count; i++) {
      Tensor input = site.operand(i).convert(ofInputs);
      Tensor updates = site.operand(count + 1 + i).convert(ofUpdates);
      Tensor done =
          IndexedOp.scatter(scatter, new Operands(input, site.operand(count), updates), wanted);
      results[i] = site.results().get(i).computed(wanted, List.of(done));
    }
    return List.of(results);
  }
}
