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
  /** The numbers of two shards. */
  record Route(long sender, long receiver) {}

  /** Joins all shards that are {@code distance} apart. The direction does not change the cost. */
  static Permute shift(long size, long distance, long shards) {
    return new Permute(
        size,
        LongStream.range(distance, shards)
            .mapToObj(far -> new Route(far - distance, far))
            .toList());
  }

  /** Returns the permute with other numbers for the shards. */
  Permute renumbered(LongUnaryOperator number) {
    return new Permute(
        size,
        routes.stream()
            .map(
                route ->
                    new Route(number.applyAsLong(route.sender), number.applyAsLong(route.receiver)))
            .toList());
  }

  /** Returns those of the dimension's parts along which some sender and its receiver differ. */
  List<Axis> crossed(List<Axis> parts) {
    List<Axis> crossed = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      long stride = Parts.count(parts.subList(i + 1, parts.size()));
      long count = parts.get(i).size();
      if (routes.stream().anyMatch(r -> r.sender / stride % count != r.receiver / stride % count)) {
        crossed.add(parts.get(i));
      }
    }
    return crossed;
  }
}
