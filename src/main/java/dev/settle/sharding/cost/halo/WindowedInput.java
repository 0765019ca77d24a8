package dev.settle.sharding.cost.halo;

import dev.settle.graph.sharding.Slide;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gives each device the input elements that its positions of a sliding window cover. */
public final class WindowedInput {
  private record Request(List<Slide> window, Layout target) {}

  private WindowedInput() {}

  /**
   * Prepares the input of an op whose result is divided as {@code target}. Equal requests for one
   * tensor are shared.
   *
   * @param window one entry for each dimension
   * @return the input with its halos, or nothing if XLA cannot divide such a window
   */
  public static Optional<Tensor> read(Tensor input, List<Slide> window, Layout target) {
    int[] moving =
        IntStream.range(0, input.rank())
            .filter(d -> !window.get(d).equals(Slide.IDENTITY))
            .toArray();
    SortedMap<Integer, Halo> halos = new TreeMap<>();
    for (int d : moving) {
      if (target.shards(d) > 1) {
        if (!isDivisible(window.get(d), input.size(d), target.shards(d))) {
          return Optional.empty();
        }
        halos.put(d, halo(window.get(d), input.size(d), target.shards(d)));
      }
    }
    Layout whole = target.replicate(moving);
    if (input.layout().isReplicated() || input.layout().equals(whole)) {
      return Optional.of(input);
    }
    Tensor divided = input.convert(target);
    return Optional.of(
        divided.shared(
            new Request(window, target),
            () -> Exchange.halos(divided, halos).orElseGet(() -> divided.convert(whole))));
  }

  /** With a stride, every shard must start at the same phase of the dilation. */
  private static boolean isDivisible(Slide slide, long length, long shards) {
    long step = slide.stride() * Parts.shardSize(slide.places(length), shards);
    return length > 0
        && slide.padded(length) >= slide.span()
        && (slide.stride() == 1 || step % slide.inputDilation() == 0);
  }

  private static Halo halo(Slide slide, long length, long shards) {
    long places = slide.places(length);
    long shardSize = Parts.shardSize(length, shards);
    if (places < shards && slide.inputDilation() == 1 && slide.windowDilation() == 1) {
      return ofFewPlaces(slide, length, shards);
    }
    long step = slide.stride() * Parts.shardSize(places, shards);
    long covered = step - slide.stride() + slide.span();
    long dilation = slide.inputDilation();
    return new Halo(
        shards,
        shardSize,
        length,
        shard -> Parts.shardSize(shard * step - slide.low(), dilation),
        shard -> Parts.shardSize(shard * step + covered - slide.low(), dilation));
  }

  /**
   * With fewer places than shards, as when one row is sliced out, XLA leaves out the shards that
   * neither hold nor need anything, and the unread ends of the one shard that holds all.
   */
  private static Halo ofFewPlaces(Slide slide, long length, long allShards) {
    long places = slide.places(length);
    long shards = allShards;
    long shardSize = Parts.shardSize(length, shards);
    long end = length + slide.high();
    long holding = Parts.shardSize(end, shardSize);
    if (holding < shards) {
      shards = Math.max(holding, places);
      shardSize =
          shards > 1 && slide.high() < 0 ? Math.max(1, Math.min(shardSize, end)) : shardSize;
    }
    long skipped = -slide.low();
    long idle = Math.max(0, Math.min(skipped / shardSize - places, shards - 1));
    if (idle > 0) {
      shards -= idle;
      skipped -= idle * shardSize;
      long intoLast = skipped - shardSize * (shards - 1);
      if (intoLast > 0) {
        shardSize = Math.min(shardSize - intoLast, slide.padded(length));
        skipped = shardSize * (shards - 1);
      }
    }
    long first = skipped;
    return new Halo(
        shards,
        shardSize,
        shards == allShards ? length : shards * shardSize,
        shard -> first + shard * slide.stride(),
        shard -> first + shard * slide.stride() + slide.span(),
        shard -> shard < places ? shard : shard + idle);
  }
}
