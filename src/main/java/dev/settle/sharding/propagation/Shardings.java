package dev.settle.sharding.propagation;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;

/** The outcome of a propagation: a sharding for each value of a program. */
public interface Shardings {
  /** Returns the program. */
  Program program();

  /**
   * Returns a value's final sharding. One that nothing reached is open, on the empty mesh, and a
   * token's has rank 0.
   */
  Sharding of(int value);

  /**
   * Returns the sharding that an edge's sources must be converted to. It is that of the edge's
   * result, but as seen from the other side of a manual computation's border.
   */
  Sharding targetOf(OpInstance edge);

  /** Returns whether an instance was deleted, since nothing uses it. */
  boolean isDead(OpInstance op);

  /** Returns a row's sharding as text, such as {@code [x,-]}, {@code [-]|[x]} or {@code dead}. */
  String text(Row row);
}
