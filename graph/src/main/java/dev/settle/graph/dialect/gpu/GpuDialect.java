package dev.settle.graph.dialect.gpu;

import dev.settle.graph.dialect.ods.OdsDialect;

/** Kernels and their launches. */
public final class GpuDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public GpuDialect() {
    super("gpu");
  }
}
