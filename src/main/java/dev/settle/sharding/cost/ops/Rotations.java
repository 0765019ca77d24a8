package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.Geometry;
import dev.settle.graph.sharding.Slide;
import dev.settle.sharding.cost.halo.Exchange;
import dev.settle.sharding.cost.halo.WindowedInput;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The concatenations of slices that XLA runs as rotations: a roll, and padding that wraps around.
 * The slices themselves are then not computed.
 */
final class Rotations {
  /** The elements of {@code whole} from {@code start} up to {@code limit}, along one dimension. */
  private record Cut(Tensor whole, long start, long limit) {}

  private Rotations() {}

  /** Returns the result of a concatenation, if it is of either form. */
  static Optional<Tensor> partition(PartitionedOp site, int dimension) {
    int count = site.operands().size();
    if (count != 2 && count != 3) {
      return Optional.empty();
    }
    Cut first = cut(site, 0, dimension).orElse(null);
    Cut last = cut(site, count - 1, dimension).orElse(null);
    if (first == null || last == null || first.whole.value() != last.whole.value()) {
      return Optional.empty();
    }
    return count == 2 ? roll(site, dimension, first, last) : wrap(site, dimension, first, last);
  }

  private static Optional<Cut> cut(PartitionedOp site, int operand, int dimension) {
    PartitionedOp source = site.privateSource(operand).orElse(null);
    if (source == null || !(source.geometry().orElse(null) instanceof Geometry.Slice slice)) {
      return Optional.empty();
    }
    Slide slide = slice.window().get(dimension);
    Tensor whole = source.operand(0);
    return slide.stride() == 1
        ? Optional.of(new Cut(whole, -slide.low(), whole.size(dimension) + slide.high()))
        : Optional.empty();
  }

  private static Optional<Tensor> roll(PartitionedOp site, int dimension, Cut end, Cut start) {
    Tensor whole = end.whole;
    Layout wanted = site.result().layout();
    if (end.start != start.limit
        || whole.elements() != site.result().elements()
        || !whole.layout().equals(wanted)) {
      return Optional.empty();
    }
    return Optional.of(
        site.compute(wanted, Exchange.rotate(whole, dimension, end.limit - end.start)));
  }

  /** Pads the middle, and rotates the result twice, to bring each slice to its end. */
  private static Optional<Tensor> wrap(PartitionedOp site, int dimension, Cut before, Cut after) {
    Tensor middle = before.whole;
    if (middle.value() != site.operand(1).value()) {
      return Optional.empty();
    }
    Layout wanted = site.result().layout();
    long low = before.limit - before.start;
    long length = site.result().size(dimension);
    List<Slide> window = new ArrayList<>(Collections.nCopies(middle.rank(), Slide.IDENTITY));
    window.set(dimension, new Slide(1, 1, low, after.limit - after.start, 1, 1));
    return WindowedInput.read(middle, window, wanted)
        .map(read -> site.compute(wanted, read))
        .map(
            padded ->
                site.compute(
                    wanted,
                    Exchange.rotate(padded, dimension, length - low - before.start),
                    Exchange.rotate(padded, dimension, length - low - after.limit)));
  }
}
