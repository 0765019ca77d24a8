package dev.settle.planning.baselines;

import dev.settle.planning.units.Units;

/** The memory in use on each device, while a method places units one by one. */
final class MemoryUse {
  private final Units units;
  private final double[] used;

  MemoryUse(Units units) {
    this.units = units;
    used = new double[units.problem.deviceCount()];
  }

  /** Returns whether the device supports the unit and has room for it. */
  boolean admits(int unit, int device) {
    return units.supported[units.problem.kind(device)][unit] && holds(device, units.size[unit]);
  }

  boolean holds(int device, double moreBytes) {
    return units.problem.device(device).holds(used[device] + moreBytes);
  }

  double used(int device) {
    return used[device];
  }

  void add(int device, double bytes) {
    used[device] += bytes;
  }

  /** Returns the supporting device with the most free memory: the last resort for a unit. */
  int emptiest(int unit) {
    int best = 0;
    double most = Double.NEGATIVE_INFINITY;
    for (int device = 0; device < used.length; device++) {
      double free = units.problem.device(device).memory() - used[device];
      if (units.supported[units.problem.kind(device)][unit] && free > most) {
        most = free;
        best = device;
      }
    }
    return best;
  }
}
