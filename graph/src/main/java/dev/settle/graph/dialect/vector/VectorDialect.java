package dev.settle.graph.dialect.vector;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Ops on vectors. */
public final class VectorDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public VectorDialect() {
    super("vector");
  }
}
