package dev.settle.sharding.propagation;

import dev.settle.sharding.program.Program;

/** Runs Shardy's schedule on a program. One program can be propagated any number of times. */
public final class Propagation {
  private Propagation() {}

  /** Returns the shardings that Shardy gives. */
  public static Shardings run(Program program) {
    return new Schedule(program, null, null).run();
  }

  /** Returns the shardings that Shardy gives, and tells a listener of each change. */
  public static Shardings run(Program program, StepListener listener) {
    return new Schedule(program, listener, null).run();
  }

  /**
   * Returns the shardings that Shardy gives if the ops are written in another order.
   *
   * @param rank for each instance, by id, its place in that order
   */
  public static Shardings run(Program program, StepListener listener, int[] rank) {
    return new Schedule(program, listener, rank).run();
  }
}
