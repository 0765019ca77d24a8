package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Shardy's meshes and shardings. */
public final class SdyDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public SdyDialect() {
    super("sdy");
  }
}
