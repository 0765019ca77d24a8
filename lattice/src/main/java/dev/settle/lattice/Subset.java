package dev.settle.lattice;

import java.util.Objects;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#powerset}: a finite set, or the set of everything. A union or
 * intersection that equals one of its operands returns that operand.
 *
 * @param <E> the type of an element, which is immutable and compared with {@code equals}
 */
public final class Subset<E> {
  /** Null for the set of everything. */
  private final @Nullable ImmutableSet<E> elements;

  private Subset(@Nullable ImmutableSet<E> elements) {
    this.elements = elements;
  }

  /** Returns the empty set. */
  public static <E> Subset<E> empty() {
    return new Subset<>(Sets.immutable.empty());
  }

  /** Returns the set of everything, which cannot be listed. */
  public static <E> Subset<E> all() {
    return new Subset<>(null);
  }

  /** Returns the set of one element. */
  public static <E> Subset<E> of(E element) {
    return new Subset<>(Sets.immutable.of(element));
  }

  /** Returns the set of the given elements. */
  public static <E> Subset<E> copyOf(Iterable<? extends E> elements) {
    return new Subset<>(Sets.immutable.ofAll(elements));
  }

  /** Returns whether the set has no element. */
  public boolean isEmpty() {
    return elements != null && elements.isEmpty();
  }

  /** Returns whether this is the set of everything. */
  public boolean isAll() {
    return elements == null;
  }

  /** Returns whether {@code element} is in the set. */
  public boolean contains(E element) {
    return elements == null || elements.contains(element);
  }

  /** Returns whether every element of {@code other} is in this set. */
  public boolean containsAll(Subset<E> other) {
    if (elements == null || other.elements == null) {
      return elements == null;
    }
    return elements == other.elements || elements.containsAll(other.elements.castToSet());
  }

  /**
   * Returns the elements, in no fixed order: sort them before printing.
   *
   * @throws IllegalStateException for {@link #all}
   */
  public ImmutableSet<E> elements() {
    if (elements == null) {
      throw new IllegalStateException("the set of everything cannot be listed");
    }
    return elements;
  }

  /** Returns the elements that are in either set. */
  public Subset<E> union(Subset<E> other) {
    if (containsAll(other)) {
      return this;
    }
    return other.containsAll(this) ? other : new Subset<>(elements().union(other.elements()));
  }

  /** Returns the elements that are in both sets. */
  public Subset<E> intersection(Subset<E> other) {
    if (other.containsAll(this)) {
      return this;
    }
    return containsAll(other) ? other : new Subset<>(elements().intersect(other.elements()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subset<?> subset && Objects.equals(elements, subset.elements);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(elements);
  }

  /** Returns the elements sorted by their text, as in <code>{a, b}</code>, or {@code *} for all. */
  @Override
  public String toString() {
    if (elements == null) {
      return "*";
    }
    return elements.asLazy().collect(String::valueOf).toSortedList().makeString("{", ", ", "}");
  }
}
