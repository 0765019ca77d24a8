package dev.settle.sharding.cost.ops;

import static dev.settle.sharding.cost.layout.CollectiveKind.ALL_TO_ALL;
import static dev.settle.sharding.cost.layout.CollectiveKind.COLLECTIVE_PERMUTE;

import dev.settle.graph.sharding.Geometry;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Partitions the ops that need all of some dimensions on one device, as a sort does. */
final class WholeDimensions {
  private WholeDimensions() {}

  /**
   * The shards of each such dimension move to the first other that they divide, or are gathered.
   */
  static List<Tensor> partition(PartitionedOp site, int... whole) {
    Layout chosen = site.result().layout();
    for (int dimension : whole) {
      OptionalInt host = host(site.result(), chosen, dimension, whole);
      chosen =
          host.isPresent()
              ? chosen.with(host.getAsInt(), chosen.parts(host.getAsInt(), dimension))
              : chosen.replicate(dimension);
    }
    Layout layout = chosen;
    return site.computeAll(
        layout, site.operands().stream().map(operand -> operand.convert(layout)).toList());
  }

  private static OptionalInt host(Tensor result, Layout layout, int dimension, int[] whole) {
    return IntStream.range(0, result.size(dimension) == 1 ? 0 : result.rank())
        .filter(d -> IntStream.of(whole).noneMatch(needed -> needed == d))
        .filter(d -> result.size(d) % layout.shards(d, dimension) == 0)
        .findFirst();
  }

  static List<Tensor> sort(PartitionedOp site, int dimension) {
    Layout wanted = site.result().layout();
    boolean agree = site.results().stream().allMatch(result -> result.layout().equals(wanted));
    return agree ? partition(site, dimension) : site.replicated();
  }

  /**
   * XLA divides only a complex transform of three dimensions or more whose last one is spread
   * evenly over all devices. It then deals the elements out, and passes partial sums around a ring.
   */
  static List<Tensor> fourier(PartitionedOp site, Geometry.Fourier fourier) {
    Tensor operand = site.operand(0);
    Layout layout = operand.layout();
    int last = operand.rank() - 1;
    long devices = layout.devices();
    if (!fourier.complex()
        || operand.rank() < 3
        || layout.shards(last) != devices
        || operand.size(last) % devices != 0
        || !layout.equals(site.result().layout())) {
      return site.replicated();
    }
    List<Axis> parts = layout.parts(last);
    long[] tile = operand.tileShape();
    tile[last] = Parts.shardSize(tile[last], devices) * devices;
    Tensor dealt = operand.after(ALL_TO_ALL, parts, operand.bytesOf(tile), layout);
    return List.of(
        site.compute(layout, dealt.after(COLLECTIVE_PERMUTE, parts, operand.tileBytes(), layout)));
  }
}
