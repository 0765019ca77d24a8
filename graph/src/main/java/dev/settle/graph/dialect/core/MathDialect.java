package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Functions of floats and integers. */
public final class MathDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public MathDialect() {
    super("math");
  }
}
