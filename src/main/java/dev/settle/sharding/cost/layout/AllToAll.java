package dev.settle.sharding.cost.layout;

import static dev.settle.sharding.cost.layout.CollectiveKind.ALL_TO_ALL;

import dev.settle.lattice.sharding.Axis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Conversions in which dimensions swap their numbers of shards. Each swap is an all-to-all. */
final class AllToAll {
  /** The dimension {@code from} has more shards than {@code to}, and gives it the excess. */
  private record Swap(int from, int to) {}

  private AllToAll() {}

  static Optional<Tensor> convert(Tensor tensor, Layout target) {
    return swaps(tensor.layout(), target).map(swaps -> run(tensor, target, swaps));
  }

  /** Settles one dimension at a time, starting with those that have the fewest shards. */
  private static Optional<List<Swap>> swaps(Layout source, Layout target) {
    long[] have = source.shardCounts();
    long[] want = target.shardCounts();
    if (Arrays.equals(have, want) || !Arrays.equals(sorted(have), sorted(want))) {
      return Optional.empty();
    }
    List<Integer> open = new ArrayList<>();
    for (int d = 0; d < have.length; d++) {
      if (have[d] != want[d]) {
        open.add(d);
      }
    }
    open.sort(Comparator.comparingLong((Integer d) -> -have[d]));
    List<Swap> swaps = new ArrayList<>();
    while (!open.isEmpty()) {
      int to = open.remove(open.size() - 1);
      long few = have[to];
      if (few == want[to]) {
        continue;
      }
      if (want[to] % few != 0) {
        return Optional.empty();
      }
      List<Integer> donors = open.stream().filter(d -> have[d] == want[to]).toList();
      Predicate<Integer> isBest = few == 1 ? d -> want[d] != 1 : d -> want[d] == few;
      Integer from =
          donors.stream().filter(isBest).findFirst().orElse(donors.get(donors.size() - 1));
      swaps.add(new Swap(from, to));
      have[from] = few;
      open.remove(from);
      open.add(from);
    }
    return Optional.of(swaps);
  }

  private static long[] sorted(long[] counts) {
    return Arrays.stream(counts).sorted().toArray();
  }

  private static Tensor run(Tensor tensor, Layout target, List<Swap> swaps) {
    List<Swap> pending = new ArrayList<>(swaps);
    Tensor result = tensor;
    while (!pending.isEmpty()) {
      List<Swap> together = independent(result, target, pending);
      List<Swap> now = together.size() > 1 ? together : List.of(pending.get(0));
      result = exchange(result, now);
      now.forEach(pending::remove);
    }
    return ConversionSteps.permute(result, target);
  }

  /** Returns swaps of even shards that share no dimension, which XLA makes in one all-to-all. */
  private static List<Swap> independent(Tensor tensor, Layout target, List<Swap> swaps) {
    Layout source = tensor.layout();
    Set<Integer> busy = new HashSet<>();
    List<Swap> chosen = new ArrayList<>();
    for (Swap swap : swaps.stream().sorted(Comparator.comparingInt(Swap::to)).toList()) {
      if (!busy.contains(swap.from)
          && !busy.contains(swap.to)
          && source.shards(swap.from) % source.shards(swap.to) == 0
          && tensor.size(swap.from) % source.shards(swap.from) == 0
          && tensor.size(swap.to) % target.shards(swap.to) == 0) {
        chosen.add(swap);
        busy.add(swap.from);
        busy.add(swap.to);
      }
    }
    return chosen;
  }

  private static Tensor exchange(Tensor tensor, List<Swap> swaps) {
    Layout source = tensor.layout();
    Layout next = source;
    Tensor result = tensor;
    long[] tile = tensor.tileShape();
    List<Axis> moved = new ArrayList<>();
    for (Swap swap : swaps) {
      List<Axis> excess = Parts.minor(source.parts(swap.from), source.shards(swap.to));
      next = next.with(swap.to, Parts.concat(source.parts(swap.to), excess));
      moved.addAll(excess);
      long padded =
          Parts.shardSize(tensor.size(swap.to), next.shards(swap.to)) * Parts.count(excess);
      result =
          ConversionSteps.realign(result, swap.to, source.parts(swap.to), tile[swap.to], padded);
      tile[swap.to] = padded;
    }
    result = result.after(ALL_TO_ALL, moved, tensor.bytesOf(tile), next);
    long[] wanted = result.tileShape();
    for (Swap swap : swaps) {
      int d = swap.from;
      long joined = tile[d] * (source.shards(d) / next.shards(d));
      result = ConversionSteps.realign(result, d, next.parts(d), joined, wanted[d]);
    }
    return result;
  }
}
