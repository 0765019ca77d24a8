package dev.settle.report;

import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.report.Drawing.Place;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The {@code location} and {@code demand} of a graph's values, in a drawing's terms. */
final class DeviceFacts {
  private final Solution solution;
  private final DeviceInfoCache names;
  private final Map<DeviceSet, Place> places = new HashMap<>();

  DeviceFacts(OpGraph graph) {
    this.solution = new Solver().solve(graph, LOCATION, DEMAND);
    this.names = graph.deviceNames();
  }

  DeviceSet location(Value value) {
    return solution.get(LOCATION, value);
  }

  DeviceSet demand(Value value) {
    return solution.get(DEMAND, value);
  }

  boolean isReachable(Op op) {
    return solution.isReachable(op);
  }

  Place place(DeviceSet devices) {
    return places.computeIfAbsent(devices, key -> new Place(names.names(key).castToList()));
  }

  /**
   * Returns whether some device of one set cannot be some device of the other. Requests are often
   * partial, and {@code /job:worker} may well turn out to be {@code /gpu:0}.
   */
  boolean areApart(DeviceSet these, DeviceSet those) {
    for (DeviceId one : these) {
      for (DeviceId other : those) {
        if (!one.equals(other) && !areCompatible(names.parsed(one), names.parsed(other))) {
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
