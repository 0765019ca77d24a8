package dev.settle.lattice.sharding;

import java.util.StringJoiner;

/**
 * How one dimension of a tensor is divided.
 *
 * @param axes the axes, from major to minor
 * @param open whether propagation may add axes at the minor end
 * @param priority the round in which the axes start to propagate, from 0
 */
public record DimensionSharding(Axes axes, boolean open, int priority) {
  /** A dimension with no annotation. */
  public static final DimensionSharding OPEN = new DimensionSharding(Axes.NONE, true, 0);

  /** Returns a dimension that has exactly these axes. */
  public static DimensionSharding closed(Axes axes) {
    return new DimensionSharding(axes, false, 0);
  }

  /** Returns the dimension with other axes. */
  public DimensionSharding withAxes(Axes next) {
    return next.equals(axes) ? this : new DimensionSharding(next, open, priority);
  }

  /** Returns <code>{"x", ?}p1</code>, as the sdy dialect writes it. */
  public String toSdy() {
    StringJoiner text = new StringJoiner(", ", "{", priority == 0 ? "}" : "}p" + priority);
    axes.forEach(axis -> text.add(axis.toSdy()));
    if (open) {
      text.add("?");
    }
    return text.toString();
  }
}
