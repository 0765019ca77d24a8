package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Fold;
import java.util.Optional;

/** Arithmetic on indices. */
public final class IndexDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public IndexDialect() {
    super("index");
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return IndexFolds.of(opName);
  }
}
