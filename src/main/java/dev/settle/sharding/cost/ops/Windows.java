package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.Geometry;
import dev.settle.graph.sharding.Slide;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.halo.Exchange;
import dev.settle.sharding.cost.halo.Halo;
import dev.settle.sharding.cost.halo.WindowedInput;
import dev.settle.sharding.cost.layout.CollectiveKind;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;

/** Partitions the ops for which each device needs the edges of its neighbours' shards. */
final class Windows {
  private Windows() {}

  /** A slice runs in the layout that has more tiles: its operand's or its result's. */
  static List<Tensor> slice(PartitionedOp site, List<Slide> window) {
    Layout given = site.operand(0).layout();
    Layout wanted = site.result().layout();
    Layout layout = given.tiles() > wanted.tiles() ? given : wanted;
    return sliceOfPad(site, window)
        .or(() -> WindowedInput.read(site.operand(0).convert(layout), window, layout))
        .map(read -> List.of(site.compute(layout, read)))
        .orElseGet(site::replicated);
  }

  /** XLA makes one pad of a pad and its only slice, to exchange halos once. */
  private static Optional<Tensor> sliceOfPad(PartitionedOp site, List<Slide> cuts) {
    PartitionedOp source = site.privateSource(0).orElse(null);
    Layout wanted = site.result().layout();
    if (source == null
        || !(source.geometry().orElse(null) instanceof Geometry.Pad pad)
        || !source.result().layout().equals(wanted)
        || cuts.stream().anyMatch(cut -> cut.stride() != 1)) {
      return Optional.empty();
    }
    List<Slide> both = new ArrayList<>();
    for (int d = 0; d < cuts.size(); d++) {
      Slide edges = pad.window().get(d);
      long low = edges.low() + cuts.get(d).low();
      long high = edges.high() + cuts.get(d).high();
      both.add(new Slide(1, 1, low, high, edges.inputDilation(), 1));
    }
    return WindowedInput.read(source.operand(0), both, wanted);
  }

  /** Partitions a pad or a reduction of windows, whose later operands are scalars. */
  static List<Tensor> slide(PartitionedOp site, List<Slide> window) {
    Layout wanted = site.result().layout();
    List<Tensor> inputs = new ArrayList<>(site.operands());
    for (int i = 0; i < site.results().size(); i++) {
      Optional<Tensor> read = WindowedInput.read(site.operand(i), window, wanted);
      if (read.isEmpty()) {
        return site.replicated();
      }
      inputs.set(i, read.get());
    }
    return site.computeAll(wanted, inputs);
  }

  /** Each device redoes every window that touches its shard, so both operands need halos. */
  static List<Tensor> selectAndScatter(PartitionedOp site, List<Slide> window) {
    Layout wanted = site.result().layout();
    Tensor data = site.operand(0).convert(wanted);
    Tensor source = site.operand(1).convert(wanted);
    SortedMap<Integer, Halo> ofData = new TreeMap<>();
    SortedMap<Integer, Halo> ofSource = new TreeMap<>();
    for (int d = 0; d < data.rank(); d++) {
      Slide slide = window.get(d);
      long size = data.tileShape()[d];
      long stride = slide.stride();
      LongUnaryOperator first =
          shard -> (shard * size + slide.low() - slide.size() + stride) / stride;
      LongUnaryOperator end = shard -> ((shard + 1) * size + slide.low() + stride - 1) / stride;
      ofSource.put(
          d, new Halo(wanted.shards(d), source.tileShape()[d], source.size(d), first, end));
      ofData.put(
          d,
          new Halo(
              wanted.shards(d),
              size,
              data.size(d),
              first.andThen(place -> place * stride - slide.low()),
              end.andThen(place -> (place - 1) * stride + slide.size() - slide.low())));
    }
    return Exchange.halos(source, ofSource)
        .flatMap(a -> Exchange.halos(data, ofData).map(b -> site.compute(wanted, a, b)))
        .map(List::of)
        .orElseGet(site::replicated);
  }

  /** Devices swap their tiles. The padding of uneven shards must then move back to the end. */
  static List<Tensor> reverse(PartitionedOp site, IntList dimensions) {
    Layout wanted = site.result().layout();
    Tensor operand = site.operand(0);
    Tensor mirrored = mirror(operand, wanted, dimensions.toArray());
    List<Slide> window = new ArrayList<>(Collections.nCopies(operand.rank(), Slide.IDENTITY));
    for (int d : dimensions.toArray()) {
      long padding = mirrored.tileShape()[d] * wanted.shards(d) - operand.size(d);
      window.set(d, new Slide(1, 1, padding, 0, 1, 1));
    }
    return List.of(
        site.compute(wanted, WindowedInput.read(mirrored, window, wanted).orElse(mirrored)));
  }

  /** XLA converts to the mirror image of the wanted layout, so one permute can serve for both. */
  private static Tensor mirror(Tensor operand, Layout wanted, int[] dimensions) {
    List<Axis> parts = wanted.parts(dimensions);
    if (operand.layout().refines(wanted)) {
      return Exchange.mirror(operand, parts).convert(wanted);
    }
    boolean isFree =
        operand.layout().isReplicated()
            || operand.stepsTo(wanted).stream()
                .anyMatch(step -> step.kind() != CollectiveKind.ALL_TO_ALL);
    Tensor divided = operand.convert(wanted);
    return isFree ? divided : Exchange.mirror(divided, parts);
  }
}
