package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Plan;

/**
 * The max-load objective. Most moves leave the largest load as it is, so the energy is a high norm
 * of the loads, which rewards every step towards balance.
 */
class LoadState extends State {
  private static final int SQUARINGS = 5;

  private final LoadTable table;
  private double largest;

  LoadState(Terrain terrain, Plan start) {
    super(terrain, start);
    table = new LoadTable(terrain, device);
  }

  @Override
  void shifted(int unit, int from, int to) {
    table.shift(unit, from, to);
  }

  @Override
  double energy(double limit) {
    largest = Double.MIN_NORMAL;
    for (double load : table.load) {
      largest = Math.max(largest, load);
    }
    if (largest > limit) {
      return POSITIVE_INFINITY;
    }
    double sum = 0;
    for (double load : table.load) {
      double power = Math.max(load / largest, 1e-3);
      for (int i = 0; i < SQUARINGS; i++) {
        power *= power;
      }
      sum += power;
    }
    for (int i = 0; i < SQUARINGS; i++) {
      sum = Math.sqrt(sum);
    }
    return largest * sum * penalty();
  }

  @Override
  double value() {
    return penalty() > 1 ? POSITIVE_INFINITY : largest;
  }
}
