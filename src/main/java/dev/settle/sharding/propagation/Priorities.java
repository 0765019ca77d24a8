package dev.settle.sharding.propagation;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.DimensionSharding;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.List;

/** Holds back the dimensions of an annotation until their priority comes. */
public final class Priorities {
  private Priorities() {}

  /**
   * Returns an annotation as propagation starts with it. A dimension whose priority is not 0 is
   * closed and empty, and its axes are barred from the value.
   */
  public static Sharding hold(Sharding annotation) {
    List<DimensionSharding> dimensions = new ArrayList<>(annotation.dimensions());
    List<Axis> barred = new ArrayList<>(annotation.replicated());
    boolean holdsAny = false;
    for (int d = 0; d < dimensions.size(); d++) {
      if (dimensions.get(d).priority() > 0) {
        barred.addAll(annotation.axes(d).list());
        dimensions.set(d, DimensionSharding.closed(Axes.NONE));
        holdsAny = true;
      }
    }
    return holdsAny
        ? new Sharding(annotation.mesh(), dimensions, barred, annotation.unreduced())
        : annotation;
  }

  /**
   * Returns a value's sharding with the dimensions of its annotation that have a later priority.
   */
  public static Sharding release(Sharding annotation, Sharding current, int priority) {
    List<DimensionSharding> dimensions = new ArrayList<>(current.dimensions());
    List<Axis> barred = new ArrayList<>(current.replicated());
    for (int d = 0; d < dimensions.size(); d++) {
      DimensionSharding held = annotation.dimensions().get(d);
      if (priority > 0 && held.priority() == priority) {
        barred.removeAll(held.axes().list());
        dimensions.set(d, new DimensionSharding(held.axes(), held.open(), 0));
      }
    }
    return new Sharding(current.mesh(), dimensions, barred, current.unreduced());
  }
}
