package dev.settle.graph.dialect.affine;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Loops and accesses with affine bounds. */
public final class AffineDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public AffineDialect() {
    super("affine");
  }
}
