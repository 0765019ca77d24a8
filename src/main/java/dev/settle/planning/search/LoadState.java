package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Plan;

/**
 * The max-load objective. Most moves leave the largest load as it is, so the energy is a high norm
 * of the loads, which rewards every step towards balance.
 */
class LoadState extends State {
  /** The norm is the 32nd, and higher in a fine search, which must see small differences. */
  private static final int FEWEST_SQUARINGS = 5;

  private static final double NEGLIGIBLE = 1e-100;

  private final LoadTable table;
  private final int squarings;
  private double largest;

  LoadState(SearchGraph searchGraph, Plan start, double grain) {
    super(searchGraph, start);
    squarings = FEWEST_SQUARINGS + Math.getExponent(1 / grain);
    table = new LoadTable(searchGraph, device);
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
      double power = load / largest;
      for (int i = 0; i < squarings; i++) {
        power = power < NEGLIGIBLE ? 0 : power * power;
      }
      sum += power;
    }
    for (int i = 0; i < squarings; i++) {
      sum = Math.sqrt(sum);
    }
    return largest * sum * penalty();
  }

  @Override
  double value() {
    return penalty() > 1 ? POSITIVE_INFINITY : largest;
  }
}
