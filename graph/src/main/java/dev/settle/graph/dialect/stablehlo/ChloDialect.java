package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.dialect.ods.OdsDialect;

/** The ops that lower to StableHLO. */
public final class ChloDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public ChloDialect() {
    super("chlo");
  }
}
