package dev.settle.dataflow;

/**
 * What a {@link DenseTransfer} may know of its op, in the op's calling context. The other analyses
 * must be ones that it is {@link DenseAnalysis#reading}. The solver reuses one view, so do not keep
 * it.
 */
public interface DenseInputs {
  /** Returns the fact of an operand in a sparse analysis. */
  <U> U operand(Analysis<U> other, int index);

  /** Returns the fact of a result in a sparse analysis. */
  <U> U result(Analysis<U> other, int index);

  /** Returns the fact before the op in another dense analysis. */
  <U> U before(DenseAnalysis<U> other);

  /** Returns the fact after the op in another dense analysis. */
  <U> U after(DenseAnalysis<U> other);

  /**
   * Returns whether the solver takes the fact through the op's regions or callees. The transfer
   * function then adds only what the op itself does when they have ended.
   */
  boolean runsCode();
}
