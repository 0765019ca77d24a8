package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Branches;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import java.util.Optional;
import java.util.Set;

/** Branches between blocks. */
public final class CfDialect implements Dialect {

  private static final Set<String> OPS = Set.of("cf.assert", "cf.br", "cf.cond_br", "cf.switch");

  /** Makes the dialect. It has no state. */
  public CfDialect() {}

  @Override
  public String namespace() {
    return "cf";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case "cf.br", "cf.switch" -> Set.of(Trait.TERMINATOR);
      case "cf.cond_br" -> Set.of(Trait.TERMINATOR, Trait.CONDITIONAL_BRANCH);
      default -> Set.of();
    };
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
  public Optional<Effects> effects(Op op) {
    return switch (op.name()) {
      case "cf.br", "cf.cond_br", "cf.switch" -> Optional.of(Effects.NONE);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return CfRules.of(opName);
  }

  @Override
  public boolean parse(OpParser parser) {
    return CfReader.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return CfPrinter.print(out, op);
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
}
