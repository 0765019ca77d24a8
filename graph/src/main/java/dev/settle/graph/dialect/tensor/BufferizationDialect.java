package dev.settle.graph.dialect.tensor;

import dev.settle.graph.dialect.ods.OdsDialect;

/** The ops between tensors and buffers. */
public final class BufferizationDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public BufferizationDialect() {
    super("bufferization");
  }
}
