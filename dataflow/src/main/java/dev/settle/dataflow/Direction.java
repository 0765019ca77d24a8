package dev.settle.dataflow;

/** The way in which facts travel. */
public enum Direction {
  /** From operands to results. */
  FORWARD,
  /** From results to operands. */
  BACKWARD,
  /** Both ways at once. See {@link Analysis#twoWay}. */
  BOTH
}
