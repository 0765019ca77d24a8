package dev.settle.graph.dialect.tensor;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Ops that make and reshape tensors. */
public final class TensorDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public TensorDialect() {
    super("tensor");
  }
}
