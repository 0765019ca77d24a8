package dev.settle.graph.dialect.core;

import dev.settle.graph.Trait;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.Branches;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import java.util.Optional;
import java.util.Set;

/** Branches between blocks. */
public final class CfDialect extends OdsDialect {

  /** Loads the dialect's table. */
  public CfDialect() {
    // Releases of MLIR that have no keyword for weights accept them in the dictionary.
    super("cf", "op\tcf.cond_br\n print-in-dictionary\tbranch_weights\n");
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return switch (opName) {
      case "cf.br" -> Optional.of(Branches.JUMP);
      case "cf.cond_br" -> Optional.of(Branches.CONDITIONAL);
      case "cf.switch" -> Optional.of(Branches.SWITCH);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return CfRules.of(opName);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case "cf.assert" -> Set.of("msg");
      case "cf.cond_br" -> Set.of(Segments.OPERANDS);
      case "cf.switch" -> Set.of(Segments.OPERANDS, CfRules.CASE_SEGMENTS, "case_values");
      default -> Set.of();
    };
  }

  @Override
  public Set<Trait> traits(String opName) {
    return opName.equals("cf.cond_br")
        ? Set.of(Trait.TERMINATOR, Trait.CONDITIONAL_BRANCH)
        : super.traits(opName);
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return name.equals("SwitchOpCases")
        ? Optional.of(new SwitchCasesDirective())
        : super.directive(name);
  }
}
