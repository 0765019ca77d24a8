package dev.settle.report.program;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.dataflow.Solution;
import dev.settle.graph.Use;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Crossing;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/** Finds the uses that run, and that ask for a device on which their value may not be. */
final class Crossings {
  private final Drawing drawing;
  private final Solution solution;
  private final Places places;
  private final DeviceInfoCache devices;
  private final ObjectIntHashMap<Crossing> rows = new ObjectIntHashMap<>();

  /** Adds to a drawing, by a solution that has {@code location}. */
  Crossings(Drawing drawing, Solution solution, Places places) {
    this.drawing = drawing;
    this.solution = solution;
    this.places = places;
    this.devices = solution.graph().deviceNames();
  }

  /** Returns the row of a use's crossing, which it adds if it is new, or {@link Drawing#NONE}. */
  int of(Use use, int tensor) {
    DeviceSet location = solution.get(LOCATION, use.value());
    if (!areApart(location, use.devices()) || !solution.isReachable(use.user())) {
      return NONE;
    }
    Crossing crossing = new Crossing(tensor, places.of(location), places.of(use.devices()));
    return rows.getIfAbsentPut(crossing, () -> Drawing.append(drawing.crossings, crossing));
  }

  /**
   * Returns whether some device of one set cannot be some device of the other. Requests are often
   * partial, and {@code /job:worker} may well turn out to be {@code /gpu:0}.
   */
  private boolean areApart(DeviceSet these, DeviceSet those) {
    for (DeviceId one : these) {
      for (DeviceId other : those) {
        if (!one.equals(other) && !areCompatible(devices.parsed(one), devices.parsed(other))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean areCompatible(Optional<DeviceName> one, Optional<DeviceName> other) {
    return one.isPresent() && other.isPresent() && one.get().isCompatibleWith(other.get());
  }
}
