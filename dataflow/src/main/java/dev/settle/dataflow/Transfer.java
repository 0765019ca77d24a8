package dev.settle.dataflow;

import dev.settle.graph.Op;

/**
 * What an op does to facts. It runs only for ops that are reached, and only for what no flow edge
 * carries, so it need not know of calls, branches or loops.
 *
 * <p>It must be pure, and monotone: greater inputs never give a smaller fact. It may look at its op
 * and at the ops that define its operands, and the literals that those take, but no further, or
 * {@link Solution#update} could miss a change.
 *
 * @param <T> the type of a fact
 */
@FunctionalInterface
public interface Transfer<T> {
  /**
   * Returns the fact of one output: a result going forward, or an operand going backward.
   *
   * @param output the position of that result or operand, or for {@link Analysis#regionArguments},
   *     of the argument in its block
   */
  T apply(Op op, int output, Inputs<T> in);
}
