package dev.settle.sharding.explain;

import dev.settle.sharding.program.Program;
import org.jspecify.annotations.Nullable;

/** One dimension of a numbered value. */
record Dimension(int value, int index) {
  long size(Program program) {
    return program.shape(value).get(index);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // A record's own equals and hashCode are slow in a JVM that has just started.
    return other instanceof Dimension that && value == that.value && index == that.index;
  }

  @Override
  public int hashCode() {
    return 8 * value + index;
  }
}
