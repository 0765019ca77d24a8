package dev.settle.graph.sharding;

/** The ways in which axes may pass through an op. Forward is from operands to results. */
public enum Passage {
  NONE,
  FORWARD,
  BACKWARD,
  BOTH;

  /** Returns whether results may take axes from operands. */
  public boolean forward() {
    return this == FORWARD || this == BOTH;
  }

  /** Returns whether operands may take axes from results. */
  public boolean backward() {
    return this == BACKWARD || this == BOTH;
  }
}
