package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.dialect.ods.OdsDialect;

/** StableHLO's ops. */
public final class StablehloDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public StablehloDialect() {
    super("stablehlo");
  }
}
