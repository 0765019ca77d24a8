package dev.settle.bench.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The one rule by which every JVM solver's warm time is taken. */
final class WarmTime {
  private static final double WARM_UP_MS = 500;
  private static final double MEASURED_MS = 300;
  private static final int LEAST_ROUNDS = 3;
  private static final long COLLECT_EVERY = 512L << 20;

  private long collectedAt = Meter.allocatedBytes();

  private WarmTime() {}

  /** Solves again and again from empty facts, and prints the figures of each warm solve. */
  static void print(String direction, Callable<?> solve) throws Exception {
    WarmTime timer = new WarmTime();
    timer.repeat(solve, 1, WARM_UP_MS);
    timer.collect();
    for (String figures : timer.repeat(solve, LEAST_ROUNDS, MEASURED_MS)) {
      System.out.println("analysis=" + direction + " " + figures);
    }
  }

  private List<String> repeat(Callable<?> solve, int leastRounds, double leastMs) throws Exception {
    List<String> rounds = new ArrayList<>();
    double spent = 0;
    while (rounds.size() < leastRounds || spent < leastMs) {
      if (Meter.allocatedBytes() - collectedAt > COLLECT_EVERY) {
        collect();
      }
      Meter meter = new Meter();
      solve.call();
      rounds.add(meter.figures("solve"));
      spent += meter.ms();
    }
    return rounds;
  }

  /** Rewinds the young generation, so warm solves reuse pages instead of faulting new ones. */
  private void collect() {
    System.gc();
    collectedAt = Meter.allocatedBytes();
  }
}
