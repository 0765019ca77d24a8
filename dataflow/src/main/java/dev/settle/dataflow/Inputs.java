package dev.settle.dataflow;

import dev.settle.graph.Value;

/**
 * The facts that a {@link Transfer} starts from: those of the op's operands going forward, and
 * those of its results going backward. The solver reuses one view, so do not keep it.
 *
 * @param <T> the type of a fact
 */
public interface Inputs<T> {
  /** Returns the number of inputs. */
  int size();

  /** Returns the fact of one input. It is bottom if nothing has reached that input. */
  T get(int index);

  /**
   * Returns the join of the inputs, leaving out those that a flow edge carries elsewhere. Going
   * backward, it includes the fact of a loop's induction variable.
   */
  T joined();

  /** Returns the value whose fact is being computed. */
  Value output();

  /**
   * Returns whether the op steers control. If so, the operands that concern its transfer are
   * conditions, selectors and loop bounds.
   */
  boolean isBranch();

  /**
   * Returns the join of the decisions on which it depends whether, and how often, the op runs.
   * Those around its callers count too. It is no part of {@link #joined}.
   *
   * @throws IllegalStateException unless the analysis is {@link Analysis#withControlDependence}
   */
  default T control() {
    throw new IllegalStateException("ask for control with withControlDependence()");
  }

  /** Returns, in a {@link Analysis#twoWay} analysis, whether the output is an operand. */
  default boolean isBackward() {
    return false;
  }

  /** Returns the fact of an operand, to either transfer function of a two-way analysis. */
  default T operand(int index) {
    throw new IllegalStateException("only a two-way analysis has operand(index): use get(index)");
  }

  /** Returns the fact of a result, to either transfer function of a two-way analysis. */
  default T result(int index) {
    throw new IllegalStateException("only a two-way analysis has result(index): use get(index)");
  }

  /** Returns the fact of an operand in an analysis that this one is {@link Analysis#reading}. */
  <U> U operand(Analysis<U> other, int index);

  /** Returns the fact of a result in an analysis that this one is {@link Analysis#reading}. */
  <U> U result(Analysis<U> other, int index);

  /** Returns the fact before the op in a dense analysis that this one is reading. */
  default <U> U before(DenseAnalysis<U> other) {
    throw new IllegalStateException(other + " was not solved");
  }

  /** Returns the fact after the op in a dense analysis that this one is reading. */
  default <U> U after(DenseAnalysis<U> other) {
    throw new IllegalStateException(other + " was not solved");
  }
}
