package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Fold;
import java.util.Optional;

/** Functions of floats and integers. */
public final class MathDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public MathDialect() {
    super("math");
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return MathFolds.of(opName);
  }
}
