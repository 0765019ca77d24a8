package dev.settle.lattice.sharding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fact of the {@link ShardingLattice}: the axes that are known to divide each dimension of a
 * tensor, or {@link #CONFLICT}. It has no rank: any dimension that it does not list has no axes.
 * Immutable.
 */
public final class Tiling {
  /** No dimension is known to be divided. */
  public static final Tiling NONE = new Tiling(List.of());

  /** No one sharding has all the axes that were asked for. It lists none. */
  public static final Tiling CONFLICT = new Tiling(List.of());

  /** Ends with a dimension that has axes, so that equal facts have equal lists. */
  private final List<Axes> dimensions;

  private Tiling(List<Axes> dimensions) {
    this.dimensions = dimensions;
  }

  /** Returns the fact with these axes, or {@link #CONFLICT} if they use a part of an axis twice. */
  public static Tiling of(List<Axes> dimensions) {
    int length = dimensions.size();
    while (length > 0 && dimensions.get(length - 1).isEmpty()) {
      length--;
    }
    if (length == 0) {
      return NONE;
    }
    return reusesAnAxis(dimensions)
        ? CONFLICT
        : new Tiling(List.copyOf(dimensions.subList(0, length)));
  }

  /** Returns the fact with these axes, or {@link #CONFLICT} if they use a part of an axis twice. */
  public static Tiling of(Axes... dimensions) {
    return of(List.of(dimensions));
  }

  /** Returns the axes of a dimension. */
  public Axes axes(int dimension) {
    return dimension < dimensions.size() ? dimensions.get(dimension) : Axes.NONE;
  }

  /** Returns the number of dimensions up to the last that has axes. */
  public int length() {
    return dimensions.size();
  }

  /** Returns whether this is {@link #CONFLICT}. */
  @SuppressWarnings("ReferenceEquality") // It is the only instance that stands for a conflict.
  public boolean isConflict() {
    return this == CONFLICT;
  }

  private static boolean reusesAnAxis(List<Axes> dimensions) {
    for (int d = 0; d < dimensions.size(); d++) {
      Axes axes = dimensions.get(d);
      for (int i = 0; i < axes.size(); i++) {
        for (int earlier = 0; earlier < i; earlier++) {
          if (axes.get(earlier).conflictsWith(axes.get(i))) {
            return true;
          }
        }
        for (int earlier = 0; earlier < d; earlier++) {
          if (dimensions.get(earlier).conflictsWith(axes.get(i))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tiling tiling
        && isConflict() == tiling.isConflict()
        && dimensions.equals(tiling.dimensions);
  }

  @Override
  public int hashCode() {
    return dimensions.hashCode();
  }

  @Override
  public String toString() {
    return isConflict() ? "conflict" : dimensions.toString().replace(", ", ",");
  }
}
