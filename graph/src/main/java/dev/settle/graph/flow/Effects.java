package dev.settle.graph.flow;

import dev.settle.graph.Op;

/**
 * What an op does besides computing its results, from least to most. Reads and writes are of the
 * op's resource and reference operands.
 */
public enum Effects {
  /** Nothing: the op can be moved, or removed if its results are unused. */
  NONE,
  /** It makes or names a resource, which nothing can observe except through its results. */
  ALLOCATE,
  /** It reads its resources. */
  READ,
  /** It may read and write its resources. */
  WRITE,
  /** It may do anything. */
  UNKNOWN;

  /** Returns the effects of {@code op}, by its graph's {@link EffectTable}. */
  public static Effects of(Op op) {
    return EffectTable.of(op.graph()).get(op);
  }

  /** Returns whether the op must run even if nothing uses its results. */
  public boolean areObservable() {
    return this == WRITE || this == UNKNOWN;
  }

  /** Returns the effects of doing both. */
  public Effects and(Effects other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
