package dev.settle.lattice;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#flat}: no value yet, exactly one value, or any value.
 *
 * <pre>
 *        top
 *      /  |  \
 *     a   b   c ...
 *      \  |  /
 *       bottom
 * </pre>
 *
 * @param <T> the type of a value, which is immutable and compared with {@code equals}
 */
public final class Flat<T> {
  private static final Flat<?> BOTTOM = new Flat<>(null, false);
  private static final Flat<?> TOP = new Flat<>(null, true);

  private final @Nullable T value;
  private final boolean top;

  private Flat(@Nullable T value, boolean top) {
    this.value = value;
    this.top = top;
  }

  /** Returns the fact that no value has been seen. */
  @SuppressWarnings("unchecked") // It holds no T.
  public static <T> Flat<T> bottom() {
    return (Flat<T>) BOTTOM;
  }

  /** Returns the fact that there may be any value. */
  @SuppressWarnings("unchecked") // It holds no T.
  public static <T> Flat<T> top() {
    return (Flat<T>) TOP;
  }

  /** Returns the fact that there is exactly {@code value}. */
  public static <T> Flat<T> of(T value) {
    return new Flat<>(Objects.requireNonNull(value), false);
  }

  /** Returns the fact that there is exactly the given value or, if none is given, any. */
  public static <T> Flat<T> orTop(Optional<T> value) {
    return value.isPresent() ? of(value.get()) : top();
  }

  /** Returns whether no value has been seen. */
  public boolean isBottom() {
    return value == null && !top;
  }

  /** Returns whether there may be any value. */
  public boolean isTop() {
    return top;
  }

  /** Returns the one value, or nothing for bottom and top. */
  public Optional<T> value() {
    return Optional.ofNullable(value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Flat<?> flat && top == flat.top && Objects.equals(value, flat.value);
  }

  @Override
  public int hashCode() {
    return value == null ? Boolean.hashCode(top) : value.hashCode();
  }

  /** Returns the value's text, {@code -} for bottom or {@code *} for top. */
  @Override
  public String toString() {
    if (value != null) {
      return value.toString();
    }
    return top ? "*" : "-";
  }
}
