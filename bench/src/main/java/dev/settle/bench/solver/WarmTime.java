package dev.settle.bench.solver;

import java.util.concurrent.Callable;

/** The one rule by which every JVM solver's warm time is taken. */
final class WarmTime {
  private static final double BUDGET_MS = 1000;
  private static final int LEAST_ROUNDS = 2;
  private static final long COLLECT_EVERY = 256L << 20;

  private WarmTime() {}

  /** Returns the least CPU time, in milliseconds, of repeated solves from empty facts. */
  static double of(Callable<?> solve) throws Exception {
    double best = Double.MAX_VALUE;
    double spent = 0;
    long collectedAt = 0;
    for (int round = 0; round < LEAST_ROUNDS || spent < BUDGET_MS; round++) {
      // Rewinds the young generation, so warm solves reuse pages instead of faulting new ones.
      if (Meter.allocatedBytes() - collectedAt > COLLECT_EVERY) {
        System.gc();
        collectedAt = Meter.allocatedBytes();
      }
      Meter meter = new Meter();
      solve.call();
      double ms = meter.ms();
      spent += ms;
      best = Math.min(best, ms);
    }
    return best;
  }
}
