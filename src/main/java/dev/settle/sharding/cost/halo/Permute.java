package dev.settle.sharding.cost.halo;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * One permute between the shards of a dimension.
 *
 * @param size how many elements of the dimension each sender sends
 */
record Permute(long size, List<Route> routes) {
  /** Joins {@code count} shards from {@code sender} on to as many from {@code receiver} on. */
  record Route(long sender, long receiver, long count) {
    /** Two ends that start level can part only where one of them next enters another block. */
    boolean crosses(long block, long blocks, LongUnaryOperator holder) {
      return LongStream.of(0, block - sender % block, block - receiver % block)
          .filter(step -> step < count)
          .anyMatch(
              step ->
                  holder.applyAsLong(sender + step) / block % blocks
                      != holder.applyAsLong(receiver + step) / block % blocks);
    }
  }

  /** Joins all shards that are {@code distance} apart. The direction does not change the cost. */
  static Permute shift(long size, long distance, long shards) {
    return new Permute(size, List.of(new Route(0, distance, shards - distance)));
  }

  /**
   * Returns those of the dimension's parts along which some sender and its receiver differ.
   *
   * @param holder see {@link Halo#holder}
   */
  List<Axis> crossed(List<Axis> parts, LongUnaryOperator holder) {
    List<Axis> crossed = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      long block = Parts.count(parts.subList(i + 1, parts.size()));
      Axis part = parts.get(i);
      if (routes.stream().anyMatch(route -> route.crosses(block, part.size(), holder))) {
        crossed.add(part);
      }
    }
    return crossed;
  }
}
