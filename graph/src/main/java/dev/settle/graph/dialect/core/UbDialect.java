package dev.settle.graph.dialect.core;

import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.StrictFold;
import java.util.Optional;

/** Poison values, and undefined behaviour. */
public final class UbDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public UbDialect() {
    super("ub");
  }

  @Override
  public Optional<Fold> fold(String opName) {
    StrictFold poison = (result, operands) -> Optional.of(Folds.POISON);
    return opName.equals("ub.poison") ? Optional.of(poison) : Optional.empty();
  }
}
