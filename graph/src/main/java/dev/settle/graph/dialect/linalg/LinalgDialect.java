package dev.settle.graph.dialect.linalg;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Structured linear algebra. */
public final class LinalgDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public LinalgDialect() {
    super("linalg");
  }
}
