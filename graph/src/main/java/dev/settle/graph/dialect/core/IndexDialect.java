package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Arithmetic on indices. */
public final class IndexDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public IndexDialect() {
    super("index");
  }
}
