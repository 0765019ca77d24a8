package dev.settle.dataflow;

import dev.settle.graph.Op;

/**
 * What one op does to the fact of a {@link DenseAnalysis}. It must be pure and monotone.
 *
 * @param <T> the type of a fact
 */
@FunctionalInterface
public interface DenseTransfer<T> {
  /** Returns the fact after the op from the one before it, or going backward the other way. */
  T apply(Op op, T fact, DenseInputs at);
}
