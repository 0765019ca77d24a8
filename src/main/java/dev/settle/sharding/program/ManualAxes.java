package dev.settle.sharding.program;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.DimensionSharding;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Takes a sharding across the border of a manual computation, whose body sees no manual axis. */
final class ManualAxes {
  private ManualAxes() {}

  /** Bars the manual axes that an in or out sharding does not use, so that none can be added. */
  static Sharding barUnused(Sharding sharding, List<String> manual) {
    List<Axis> used = new ArrayList<>(sharding.replicated());
    used.addAll(sharding.unreduced());
    for (DimensionSharding dimension : sharding.dimensions()) {
      used.addAll(dimension.axes().list());
    }
    List<Axis> barred = new ArrayList<>(sharding.replicated());
    for (Axis axis : sharding.mesh().axes()) {
      if (manual.contains(axis.name()) && select(used, List.of(axis.name()), true).isEmpty()) {
        barred.add(axis);
      }
    }
    barred.sort(Comparator.comparingInt(axis -> sharding.mesh().indexOf(axis.name())));
    return new Sharding(sharding.mesh(), sharding.dimensions(), barred, sharding.unreduced());
  }

  /** Returns an outer sharding as the body sees it. */
  static Sharding hide(Sharding outer, List<String> manual) {
    List<DimensionSharding> dimensions = new ArrayList<>();
    for (DimensionSharding dimension : outer.dimensions()) {
      dimensions.add(dimension.withAxes(Axes.of(select(dimension.axes().list(), manual, false))));
    }
    return new Sharding(
        outer.mesh(), dimensions, select(outer.replicated(), manual, false), outer.unreduced());
  }

  /**
   * Returns a sharding of the body as it is seen from outside, with the manual axes of a border.
   */
  static Sharding show(Sharding inner, Sharding border, List<String> manual) {
    List<DimensionSharding> dimensions = new ArrayList<>();
    for (int d = 0; d < inner.rank(); d++) {
      Axes major = Axes.of(select(border.axes(d).list(), manual, true));
      dimensions.add(inner.dimensions().get(d).withAxes(major.concat(inner.axes(d))));
    }
    List<Axis> barred = select(border.replicated(), manual, true);
    barred.addAll(inner.replicated());
    return new Sharding(border.mesh(), dimensions, barred, inner.unreduced());
  }

  private static List<Axis> select(List<Axis> axes, List<String> names, boolean named) {
    List<Axis> selected = new ArrayList<>();
    for (Axis axis : axes) {
      if (names.contains(axis.name()) == named) {
        selected.add(axis);
      }
    }
    return selected;
  }
}
