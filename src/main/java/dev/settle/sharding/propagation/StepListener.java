package dev.settle.sharding.propagation;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import java.util.List;

/** Sees each change that a propagation makes, in order. */
public interface StepListener {
  /** A stage, from 0 to 4, of a priority begins. */
  default void begin(int priority, int stage) {}

  /**
   * A step changed something. The lists hold the shardings of the op's operands and then of its
   * results, as they are stored for those values.
   */
  default void step(OpInstance op, List<Sharding> before, List<Sharding> after) {}

  /** A value took the sharding that was just written to {@code source}, a member of its group. */
  default void groupWrite(int source, int value, Sharding before, Sharding after) {}

  /** The dimensions of a value's annotation that have the priority now at hand took effect. */
  default void activate(int value, Sharding before, Sharding after) {}

  /** At the end, a value at a border lost axes that do not divide it, or sub-axes. */
  default void trim(int value, Sharding before, Sharding after) {}
}
