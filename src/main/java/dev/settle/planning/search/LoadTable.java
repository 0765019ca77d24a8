package dev.settle.planning.search;

import java.util.Arrays;

/** The load of each device, updated in time proportional to the nets of the unit that moves. */
final class LoadTable {
  final double[] load;

  private final SearchGraph searchGraph;

  /** By device and net, the pins that the device has. */
  private final int[][] pinsOn;

  private final int[] pinCount;

  LoadTable(SearchGraph searchGraph, int[] device) {
    this.searchGraph = searchGraph;
    load = new double[searchGraph.kindOf.length];
    pinCount = Arrays.stream(searchGraph.hypergraph.pins).mapToInt(pins -> pins.length).toArray();
    pinsOn = new int[load.length][pinCount.length];
    for (int unit = 0; unit < device.length; unit++) {
      change(unit, device[unit], 1);
    }
  }

  void shift(int unit, int from, int to) {
    change(unit, from, -1);
    change(unit, to, 1);
  }

  private void change(int unit, int device, int step) {
    int kind = searchGraph.kindOf[device];
    double[] cost = searchGraph.hypergraph.cost[kind];
    int[] pins = pinsOn[device];
    double change = step * searchGraph.units.time[kind][unit];
    for (int net : searchGraph.hypergraph.ofUnit[unit]) {
      int before = pins[net];
      pins[net] = before + step;
      change += cost[net] * (isCut(before + step, pinCount[net]) - isCut(before, pinCount[net]));
    }
    load[device] += change;
  }

  /**
   * Returns 1 if {@code inside} is above 0 and below {@code all}, without a branch to mispredict.
   */
  private static int isCut(int inside, int all) {
    return (-inside & (inside - all)) >>> 31;
  }
}
