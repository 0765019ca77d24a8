package dev.settle.lattice;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#powerset}: a finite set, or the set of everything. A union or
 * intersection that equals one of its operands returns that operand. Sets that are made from each
 * other share their memory, and combining them costs only as much as they differ.
 *
 * @param <E> the type of an element, which is immutable and compared with {@code equals}
 */
public final class Subset<E> {
  /** Null for the set of everything. */
  private final @Nullable HashTrie<E, Boolean> members;

  /** The answer of {@link #elements}, once it has been asked for. */
  private volatile @Nullable ImmutableSet<E> listed;

  private Subset(@Nullable HashTrie<E, Boolean> members) {
    this.members = members;
  }

  /** Returns the empty set. */
  public static <E> Subset<E> empty() {
    return new Subset<>(HashTrie.empty());
  }

  /** Returns the set of everything, which cannot be listed. */
  public static <E> Subset<E> all() {
    return new Subset<>(null);
  }

  /** Returns the set of one element. */
  public static <E> Subset<E> of(E element) {
    return new Subset<>(HashTrie.of(element, true));
  }

  /** Returns the set of the given elements. */
  public static <E> Subset<E> copyOf(Iterable<? extends E> elements) {
    HashTrie<E, Boolean> members = HashTrie.empty();
    for (E element : elements) {
      members = members.with(element, true);
    }
    return new Subset<>(members);
  }

  /** Returns whether the set has no element. */
  public boolean isEmpty() {
    return members != null && members.size() == 0;
  }

  /** Returns whether this is the set of everything. */
  public boolean isAll() {
    return members == null;
  }

  /** Returns whether {@code element} is in the set. */
  public boolean contains(E element) {
    return members == null || members.get(element) != null;
  }

  /** Returns whether every element of {@code other} is in this set. */
  public boolean containsAll(Subset<E> other) {
    if (members == null || other.members == null) {
      return members == null;
    }
    if (other.members.size() == 1) {
      return members.get(other.members.onlyKey()) != null;
    }
    return other.members.size() <= members.size()
        && members.union(other.members).size() == members.size();
  }

  /**
   * Returns the number of elements, without listing them.
   *
   * @throws IllegalStateException for {@link #all}
   */
  public int size() {
    return finite().size();
  }

  /**
   * Returns the elements, in no fixed order: sort them before printing.
   *
   * @throws IllegalStateException for {@link #all}
   */
  public ImmutableSet<E> elements() {
    ImmutableSet<E> known = listed;
    if (known == null) {
      MutableSet<E> all = Sets.mutable.withInitialCapacity(size());
      finite().forEach((element, present) -> all.add(element));
      known = all.toImmutable();
      listed = known;
    }
    return known;
  }

  private HashTrie<E, Boolean> finite() {
    if (members == null) {
      throw new IllegalStateException("the set of everything cannot be listed");
    }
    return members;
  }

  /** Returns a set for each element. The set of everything is no union of such, and stays whole. */
  List<Subset<E>> atoms() {
    if (members == null || members.size() == 1) {
      return List.of(this);
    }
    List<Subset<E>> atoms = new ArrayList<>(members.size());
    members.forEach((element, present) -> atoms.add(of(element)));
    return atoms;
  }

  /** Returns this set with one more element. */
  public Subset<E> with(E element) {
    return contains(element) ? this : new Subset<>(finite().with(element, true));
  }

  /** Returns this set without an element. The set of everything stays as it is. */
  public Subset<E> without(E element) {
    return contains(element) ? minus(of(element)) : this;
  }

  /** Returns the least set that holds the elements of this one that are not in {@code other}. */
  public Subset<E> minus(Subset<E> other) {
    if (other.members == null) {
      return empty();
    }
    if (members == null) {
      return this;
    }
    HashTrie<E, Boolean> rest = members.minus(other.members);
    return rest.size() == size() ? this : new Subset<>(rest);
  }

  /** Returns the elements that are in either set. */
  public Subset<E> union(Subset<E> other) {
    if (members == null || other.members == null) {
      return members == null ? this : other;
    }
    return eitherOrNew(other, members.union(other.members));
  }

  /** Returns the elements that are in both sets. */
  public Subset<E> intersection(Subset<E> other) {
    if (members == null || other.members == null) {
      return other.members == null ? this : other;
    }
    return eitherOrNew(other, members.minus(members.minus(other.members)));
  }

  /** A union or an intersection that is as large as an operand is that operand. */
  private Subset<E> eitherOrNew(Subset<E> other, HashTrie<E, Boolean> result) {
    if (result.size() == size()) {
      return this;
    }
    return result.size() == other.size() ? other : new Subset<>(result);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subset<?> subset && Objects.equals(members, subset.members);
  }

  @Override
  public int hashCode() {
    return members == null ? -1 : members.hashCode();
  }

  /** Returns the elements sorted by their text, as in <code>{a, b}</code>, or {@code *} for all. */
  @Override
  public String toString() {
    if (members == null) {
      return "*";
    }
    return elements().asLazy().collect(String::valueOf).toSortedList().makeString("{", ", ", "}");
  }
}
