package dev.settle.properties.reference;

import java.util.List;
import java.util.Locale;

/**
 * A program point in one calling context.
 *
 * @param place an op, or for {@link Side#ENTRY} a block
 */
public record Point(Side side, InContext<?> place) {
  /** Where at its place a point lies. */
  public enum Side {
    ENTRY,
    BEFORE,
    /** The op's regions and callees have come back, and its own transfer function is to run. */
    RETURNED,
    AFTER
  }

  /** Returns the point that stands for this one in all contexts. */
  Point inAnyContext() {
    return new Point(side, new InContext<>(List.of(), place.item()));
  }

  @Override
  public String toString() {
    return side.name().toLowerCase(Locale.ROOT) + " " + place;
  }
}
