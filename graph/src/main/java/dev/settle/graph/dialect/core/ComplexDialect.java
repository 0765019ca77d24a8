package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Arithmetic on complex numbers. */
public final class ComplexDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public ComplexDialect() {
    super("complex");
  }
}
