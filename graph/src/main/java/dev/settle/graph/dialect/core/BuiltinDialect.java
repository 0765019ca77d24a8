package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;

/** The module, and the cast that stands for an unfinished conversion. */
public final class BuiltinDialect extends OdsDialect {

  /** Loads the dialect's table. */
  public BuiltinDialect() {
    super("builtin");
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return BuiltinRules.of(opName);
  }

  @Override
  protected String printedName(Op op) {
    boolean inModule = op.parent().map(parent -> parent.is(OpGraph.MODULE)).orElse(true);
    return inModule && op.is(OpGraph.MODULE) ? "module" : op.name();
  }
}
