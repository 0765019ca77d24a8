package dev.settle.placer.kernels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of a cluster's device types, each with the priority of its kernel. Types are
 * numbered as in {@link Devices}, so that a lower number is a more favoured type.
 */
public final class DeviceTypes {
  /** The priority of a type that is not in the set. */
  static final int ABSENT = Integer.MIN_VALUE;

  private final int[] priorities;
  private final int count;
  private final int hash;

  /** Takes ownership of the array. */
  DeviceTypes(int[] priorities) {
    this.priorities = priorities;
    int present = 0;
    for (int priority : priorities) {
      present += priority == ABSENT ? 0 : 1;
    }
    count = present;
    hash = Arrays.hashCode(priorities);
  }

  boolean has(int type) {
    return type >= 0 && priorities[type] != ABSENT;
  }

  public int priority(int type) {
    return priorities[type];
  }

  public int count() {
    return count;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  /** Returns the types that pass a test, with their priorities. */
  DeviceTypes select(IntPredicate keep) {
    int[] kept = priorities.clone();
    for (int type = 0; type < kept.length; type++) {
      kept[type] = keep.test(type) ? kept[type] : ABSENT;
    }
    return Arrays.equals(kept, priorities) ? this : new DeviceTypes(kept);
  }

  /** Returns the common types. Priorities survive unless the two sides rank them differently. */
  public DeviceTypes intersect(DeviceTypes other) {
    if (equals(other)) {
      return this;
    }
    DeviceTypes mine = select(other::has);
    DeviceTypes theirs = other.select(this::has);
    if (!theirs.hasPriorities()) {
      return mine;
    }
    if (!mine.hasPriorities()) {
      return theirs;
    }
    return mine.ranked().equals(theirs.ranked()) ? mine : mine.withoutPriorities();
  }

  /** Returns the types from the most preferred to the least. */
  List<Integer> ranked() {
    List<Integer> types = new ArrayList<>();
    for (int type = 0; type < priorities.length; type++) {
      if (has(type)) {
        types.add(type);
      }
    }
    types.sort(Comparator.comparingInt(type -> -priorities[type]));
    return types;
  }

  private boolean hasPriorities() {
    for (int priority : priorities) {
      if (priority != ABSENT && priority != 0) {
        return true;
      }
    }
    return false;
  }

  private DeviceTypes withoutPriorities() {
    return new DeviceTypes(Arrays.stream(priorities).map(p -> p == ABSENT ? p : 0).toArray());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeviceTypes that && Arrays.equals(priorities, that.priorities);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
