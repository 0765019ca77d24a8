package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Type;
import dev.settle.graph.dialect.ods.OdsDialect;
import java.util.Optional;

/** LLVM's instructions and intrinsics. */
public final class LlvmDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public LlvmDialect() {
    super("llvm");
  }

  @Override
  public Optional<Type> type(String text) {
    return Optional.of(new Type.Named(LlvmTypeSpelling.of(text)));
  }

  @Override
  public boolean ignoresBlanks() {
    return true;
  }
}
