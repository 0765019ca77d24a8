package dev.settle.lattice.sharding;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The axes that divide one dimension, from major to minor. Neighbouring sub-axes are merged, so
 * equal divisions are equal. Immutable.
 *
 * <p>Lists are ordered by prefix, and the last axis of a prefix may be cut short: {@code x:(1)2} ≤
 * {@code x} ≤ {@code x*y}.
 */
public final class Axes implements Iterable<Axis> {
  /** No axes: the dimension is whole on every device. */
  public static final Axes NONE = new Axes(List.of());

  private final List<Axis> list;
  private final int hash;

  private Axes(List<Axis> list) {
    this.list = list;
    this.hash = list.hashCode();
  }

  /** Returns the axes, with neighbouring sub-axes merged. */
  public static Axes of(Axis... axes) {
    return of(List.of(axes));
  }

  /** Returns the axes, with neighbouring sub-axes merged. */
  public static Axes of(List<Axis> axes) {
    if (axes.isEmpty()) {
      return NONE;
    }
    List<Axis> merged = new ArrayList<>(axes.size());
    for (Axis axis : axes) {
      int last = merged.size() - 1;
      if (last >= 0 && merged.get(last).isFollowedBy(axis)) {
        Axis major = merged.get(last);
        int size = major.size() * axis.size();
        merged.set(last, new Axis(axis.name(), major.preSize(), size, axis.fullSize()));
      } else {
        merged.add(axis);
      }
    }
    return new Axes(List.copyOf(merged));
  }

  /** Returns the axes as an immutable list. */
  public List<Axis> list() {
    return list;
  }

  /** Returns the number of axes. */
  public int size() {
    return list.size();
  }

  /** Returns the axis at {@code index}, counted from the major end. */
  public Axis get(int index) {
    return list.get(index);
  }

  /** Returns whether there are no axes. */
  public boolean isEmpty() {
    return list.isEmpty();
  }

  /** Returns the number of shards: the product of the axes' sizes. */
  public long shards() {
    long product = 1;
    for (int i = 0; i < size(); i++) {
      product *= get(i).size();
    }
    return product;
  }

  /** Returns these axes followed by {@code minor}. */
  public Axes concat(Axes minor) {
    if (isEmpty() || minor.isEmpty()) {
      return isEmpty() ? minor : this;
    }
    List<Axis> both = new ArrayList<>(list);
    both.addAll(minor.list);
    return of(both);
  }

  /** Returns the first {@code count} axes. */
  public Axes take(int count) {
    return count == size() ? this : of(list.subList(0, count));
  }

  /** Returns whether {@code other} equals these axes or divides their shards further. */
  public boolean isPrefixOf(Axes other) {
    if (isEmpty()) {
      return true;
    }
    int last = size() - 1;
    return last < other.size()
        && sharedWith(other) >= last
        && get(last).isPrefixOf(other.get(last));
  }

  /** Returns the greatest prefix of both lists. */
  public Axes commonPrefix(Axes other) {
    int shared = sharedWith(other);
    if (shared < size() && shared < other.size() && startTogether(get(shared), other.get(shared))) {
      int parts = Axis.gcd(get(shared).size(), other.get(shared).size());
      if (parts > 1) {
        return take(shared).concat(of(get(shared).major(parts)));
      }
    }
    return take(shared);
  }

  /** Returns the least list that both are prefixes of, or nothing if they diverge. */
  public Optional<Axes> commonExtension(Axes other) {
    if (other.isPrefixOf(this)) {
      return Optional.of(this);
    }
    if (isPrefixOf(other)) {
      return Optional.of(other);
    }
    // Neither of x:(1)2 and x:(1)3 is a prefix of the other, but both are prefixes of x:(1)6.
    int shared = sharedWith(other);
    Axis mine = get(shared);
    Axis theirs = other.get(shared);
    if (size() > shared + 1 || other.size() > shared + 1 || !startTogether(mine, theirs)) {
      return Optional.empty();
    }
    int size = mine.size() / Axis.gcd(mine.size(), theirs.size()) * theirs.size();
    Axis both = new Axis(mine.name(), mine.preSize(), size, mine.fullSize());
    return Optional.of(take(shared).concat(of(both)));
  }

  /** Returns whether any of these {@linkplain Axis#conflictsWith conflicts with} {@code axis}. */
  public boolean conflictsWith(Axis axis) {
    for (int i = 0; i < size(); i++) {
      if (get(i).conflictsWith(axis)) {
        return true;
      }
    }
    return false;
  }

  private int sharedWith(Axes other) {
    int limit = Math.min(size(), other.size());
    int shared = 0;
    while (shared < limit && get(shared).equals(other.get(shared))) {
      shared++;
    }
    return shared;
  }

  private static boolean startTogether(Axis a, Axis b) {
    return a.preSize() == b.preSize() && a.name().equals(b.name());
  }

  @Override
  public Iterator<Axis> iterator() {
    return list.iterator();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Axes axes && hash == axes.hash && list.equals(axes.list));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Returns {@code data*fsdp}, or {@code -} for none. */
  @Override
  public String toString() {
    return isEmpty() ? "-" : list.stream().map(Axis::toString).collect(joining("*"));
  }
}
