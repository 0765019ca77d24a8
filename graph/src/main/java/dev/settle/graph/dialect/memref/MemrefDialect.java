package dev.settle.graph.dialect.memref;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Buffers and views of them. */
public final class MemrefDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public MemrefDialect() {
    super("memref");
  }
}
