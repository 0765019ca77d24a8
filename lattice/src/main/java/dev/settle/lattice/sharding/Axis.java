package dev.settle.lattice.sharding;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An axis of a mesh, or a sub-axis: the middle part of an axis seen as {@code preSize × size × the
 * rest}.
 *
 * @param name the name of the mesh's axis
 * @param preSize the product of the parts before this one, which is 1 for a whole axis
 * @param size the number of devices along this part
 * @param fullSize the size of the mesh's axis
 */
public record Axis(String name, int preSize, int size, int fullSize) {
  /** Throws {@link IllegalArgumentException} unless the part lies within its axis. */
  public Axis {
    if (fullSize < 1) {
      throw new IllegalArgumentException(
          "axis \"%s\" has size %d, but needs at least one device".formatted(name, fullSize));
    }
    if (preSize < 1 || size < 1 || fullSize % ((long) preSize * size) != 0) {
      throw new IllegalArgumentException(
          "sub-axis \"%s\":(%d)%d does not divide its axis, of size %d"
              .formatted(name, preSize, size, fullSize));
    }
  }

  /** Returns a whole axis. */
  public static Axis of(String name, int size) {
    return new Axis(name, 1, size, size);
  }

  /** Returns whether this is only a part of its axis. */
  public boolean isSubAxis() {
    return size != fullSize;
  }

  /** Returns the pre-size of the part that follows this one. */
  public int nextPreSize() {
    return preSize * size;
  }

  /** Returns the leading part, whose size {@code parts} must divide this one's. */
  public Axis major(int parts) {
    return parts == size ? this : new Axis(name, preSize, parts, fullSize);
  }

  /** Returns what is left after {@link #major major(parts)}. */
  public Axis minor(int parts) {
    return parts == 1 ? this : new Axis(name, preSize * parts, size / parts, fullSize);
  }

  /** Returns whether this is {@code other} or a leading part of it. */
  public boolean isPrefixOf(Axis other) {
    return preSize == other.preSize && other.size % size == 0 && name.equals(other.name);
  }

  /**
   * Returns whether one tensor cannot use both: they share a part, or no one way to cut their axis
   * gives both, as with {@code x:(1)2} and {@code x:(3)2}.
   */
  public boolean conflictsWith(Axis other) {
    return name.equals(other.name)
        && (size == fullSize
            || (other.preSize % nextPreSize() != 0 && preSize % other.nextPreSize() != 0));
  }

  /** Returns the longest leading part that can be used beside {@code other}, if there is one. */
  public Optional<Axis> prefixBeside(Axis other) {
    if (!conflictsWith(other)) {
      return Optional.of(this);
    }
    if (other.preSize % preSize != 0) {
      return Optional.empty();
    }
    int parts = gcd(size, other.preSize / preSize);
    return parts == 1 ? Optional.empty() : Optional.of(major(parts));
  }

  /** Returns whether {@code next} is the part that directly follows, so that the two merge. */
  public boolean isFollowedBy(Axis next) {
    return nextPreSize() == next.preSize && isSubAxis() && name.equals(next.name);
  }

  /** Returns {@code "x"} or {@code "x":(1)2}, as the sdy dialect writes it. */
  public String toSdy() {
    return quote(name) + part();
  }

  /** Returns {@code x} or {@code x:(1)2}. */
  @Override
  public String toString() {
    return name + part();
  }

  private String part() {
    return isSubAxis() ? ":(" + preSize + ")" + size : "";
  }

  static String quote(String name) {
    return '"' + name.replace("\\", "\\\\").replace("\"", "\\22") + '"';
  }

  static int gcd(int a, int b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  // A record's own equals and hashCode are slow until they are compiled, and these are hot.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Axis axis
        && preSize == axis.preSize
        && size == axis.size
        && fullSize == axis.fullSize
        && name.equals(axis.name);
  }

  @Override
  public int hashCode() {
    return (name.hashCode() * 31 + preSize) * 31 + size;
  }
}
