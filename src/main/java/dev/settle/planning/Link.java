package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

/** A connection, with its delay and the bytes that it carries in one unit of time. */
public record Link(double latency, double bandwidth) {
  /** The link over which a transfer takes no time. */
  public static final Link FREE = new Link(0, POSITIVE_INFINITY);

  /** Returns the time to send {@code bytes}. */
  public double time(double bytes) {
    return latency + bytes / bandwidth;
  }
}
