package dev.settle.planning;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.DoubleSupplier;

/**
 * What a method may spend: either time or iterations. With iterations, nothing depends on the clock
 * or the number of threads, so a seed gives the same plan on any machine.
 *
 * @param deadline the value of {@link System#nanoTime} at which to stop, if time is limited
 * @param iterations the number of moves that a search may try in all, if time is not limited
 * @param bound gives the {@link #floor}
 */
public record Budget(
    long seed, OptionalLong deadline, long iterations, int threads, DoubleSupplier bound) {
  /** Values that differ by less than this fraction are equal but for rounding. */
  public static final double TOLERANCE = 1e-9;

  /** Returns a budget that ends {@code limit} from now, with seed 0, on all cores. */
  public static Budget of(Duration limit) {
    OptionalLong deadline = OptionalLong.of(System.nanoTime() + limit.toNanos());
    return new Budget(0, deadline, Long.MAX_VALUE, cores(), () -> 0);
  }

  /** Returns a budget of {@code iterations} moves, with seed 0, on all cores. */
  public static Budget ofIterations(long iterations) {
    return new Budget(0, OptionalLong.empty(), iterations, cores(), () -> 0);
  }

  private static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Returns this budget with another seed. */
  public Budget withSeed(long seed) {
    return new Budget(seed, deadline, iterations, threads, bound);
  }

  /** Returns this budget with another number of threads. */
  public Budget withThreads(int threads) {
    return new Budget(seed, deadline, iterations, threads, bound);
  }

  /** Returns this budget with another lower bound. */
  public Budget withFloor(double floor) {
    return withFloor(() -> floor);
  }

  /** Returns this budget with a lower bound that another thread may raise. */
  public Budget withFloor(DoubleSupplier bound) {
    return new Budget(seed, deadline, iterations, threads, bound);
  }

  /**
   * Returns a proven lower bound: a plan of this value cannot be improved. Under a time limit it
   * may rise while the method runs.
   */
  public double floor() {
    return bound.getAsDouble();
  }

  /** Returns a budget for {@code fraction} of the time that is left, or of the iterations. */
  public Budget share(double fraction) {
    if (deadline.isEmpty()) {
      return new Budget(seed, deadline, (long) (iterations * fraction), threads, bound);
    }
    long end = System.nanoTime() + (long) (nanosLeft() * fraction);
    return new Budget(seed, OptionalLong.of(end), iterations, threads, bound);
  }

  /** Returns the time to the deadline, which is {@link Long#MAX_VALUE} if there is none. */
  public long nanosLeft() {
    return deadline.isPresent() ? deadline.getAsLong() - System.nanoTime() : Long.MAX_VALUE;
  }

  /** Returns whether the deadline has passed. */
  public boolean expired() {
    return nanosLeft() <= 0;
  }

  /** Returns whether a plan of this value is known to be optimal. */
  public boolean isOptimal(double value) {
    return value <= floor() * (1 + 4 * TOLERANCE);
  }
}
