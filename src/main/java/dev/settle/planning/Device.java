package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

/**
 * Somewhere that tasks run.
 *
 * @param accelerator false for a CPU, which works in host memory
 * @param memory its capacity in bytes, which may be infinite
 * @param host its link to host memory, on which the load and latency objectives charge transfers
 */
public record Device(String name, boolean accelerator, double memory, Link host) {
  /** Sums of the same sizes in different orders may differ by this factor. */
  private static final double ROUNDING = 1 + 1e-12;

  /** Returns a CPU with unlimited memory. */
  public static Device cpu(String name) {
    return new Device(name, false, POSITIVE_INFINITY, Link.FREE);
  }

  /** Returns whether {@code bytes} fit in its memory. */
  public boolean holds(double bytes) {
    return bytes <= memory * ROUNDING;
  }
}
