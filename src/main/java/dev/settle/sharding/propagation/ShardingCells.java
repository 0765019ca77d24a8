package dev.settle.sharding.propagation;

import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * A cell for the sharding of each value. A program has few different shardings, so each has a
 * number, and a cell holds only that.
 */
final class ShardingCells {
  private final List<Sharding> shardings = new ArrayList<>();
  private final Map<Sharding, Integer> numbers = new HashMap<>();

  /** Spares an annotation that many values share from being hashed for each. */
  private final IdentityHashMap<Sharding, Integer> seen = new IdentityHashMap<>();

  private final List<Sharding> openByRank = new ArrayList<>();
  private final int[] cells;

  ShardingCells(int valueCount) {
    cells = new int[valueCount];
  }

  /** Returns the sharding of a value that nothing has reached. */
  Sharding unreached(int rank) {
    while (openByRank.size() <= rank) {
      openByRank.add(Sharding.open(Mesh.EMPTY, openByRank.size()));
    }
    return openByRank.get(rank);
  }

  int numberOf(Sharding sharding) {
    Integer number = seen.get(sharding);
    if (number == null) {
      number = numbers.putIfAbsent(sharding, shardings.size());
      if (number == null) {
        number = shardings.size();
        shardings.add(sharding);
      }
      seen.put(sharding, number);
    }
    return number;
  }

  /** Returns how many different shardings there are. */
  int shardingCount() {
    return shardings.size();
  }

  Sharding sharding(int number) {
    return shardings.get(number);
  }

  int numberAt(int value) {
    return cells[value];
  }

  Sharding get(int value) {
    return shardings.get(cells[value]);
  }

  ChangeResult set(int value, int number) {
    int before = cells[value];
    cells[value] = number;
    return ChangeResult.of(number != before);
  }

  ChangeResult set(int value, Sharding sharding) {
    return set(value, numberOf(sharding));
  }
}
