package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

/**
 * A connection, with its delay and the bytes that it carries in one unit of time.
 *
 * @param overhead how long the sender is busy with each tensor before that leaves. Only the
 *     makespan of a problem that does not {@linkplain Problem#followsOrder follow an order} counts
 *     it.
 */
public record Link(double latency, double bandwidth, double overhead) {
  /** The link over which a transfer takes no time. */
  public static final Link FREE = new Link(0, POSITIVE_INFINITY);

  /** Makes a link that takes none of the sender's time. */
  public Link(double latency, double bandwidth) {
    this(latency, bandwidth, 0);
  }

  /** Returns the time that {@code bytes} are under way. */
  public double time(double bytes) {
    return latency + bytes / bandwidth;
  }
}
