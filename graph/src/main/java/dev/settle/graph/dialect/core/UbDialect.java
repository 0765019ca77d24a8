package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Poison values, and undefined behaviour. */
public final class UbDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public UbDialect() {
    super("ub");
  }
}
