package dev.settle.graph.dialect.llvm;

import dev.settle.graph.dialect.ods.OdsDialect;

/** LLVM's instructions and intrinsics. */
public final class LlvmDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public LlvmDialect() {
    super("llvm");
  }
}
