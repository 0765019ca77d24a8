package dev.settle.planning.bounds;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The most weight that a device can hold, as a step function of its load. */
final class WeightByLoad {
  private final NavigableMap<Double, Double> steps = new TreeMap<>();

  /** Makes the least rising function that is not below any of these points. */
  WeightByLoad(double[] loads, double[] weights) {
    for (int point = 0; point < loads.length; point++) {
      steps.merge(loads[point], weights[point], Math::max);
    }
    double most = 0;
    for (Map.Entry<Double, Double> step : steps.entrySet()) {
      most = Math.max(most, step.getValue());
      step.setValue(most);
    }
  }

  /** Returns the loads at which the function may rise. */
  Set<Double> loads() {
    return steps.keySet();
  }

  double within(double load) {
    Map.Entry<Double, Double> step = steps.floorEntry(load);
    return step == null ? 0 : step.getValue();
  }
}
