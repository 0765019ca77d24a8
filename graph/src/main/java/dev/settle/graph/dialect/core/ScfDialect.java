package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import java.util.Optional;
import java.util.Set;

/** Structured control flow: choices and loops that hold regions. */
public final class ScfDialect implements Dialect {

  private static final Set<String> OPS =
      Set.of(
          "scf.if",
          "scf.for",
          "scf.index_switch",
          "scf.while",
          "scf.execute_region",
          "scf.parallel",
          "scf.reduce",
          "scf.reduce.return",
          "scf.forall",
          "scf.forall.in_parallel",
          "scf.yield",
          "scf.condition");

  /** Makes the dialect. It has no state. */
  public ScfDialect() {}

  @Override
  public String namespace() {
    return "scf";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case "scf.condition" -> Set.of(Trait.TERMINATOR, Trait.CONDITIONAL_BRANCH);
      case "scf.yield", "scf.reduce", "scf.reduce.return", "scf.forall.in_parallel" ->
          Set.of(Trait.TERMINATOR);
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return ScfFlows.of(opName);
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return switch (op.name()) {
      case "scf.for",
          "scf.if",
          "scf.while",
          "scf.yield",
          "scf.condition",
          "scf.index_switch",
          "scf.execute_region" ->
          Optional.of(Effects.NONE);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return opName.equals("scf.for") ? Optional.of(new ScfCounter()) : Optional.empty();
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return ScfRules.of(opName);
  }

  @Override
  public boolean parse(OpParser parser) {
    return ScfReader.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return ScfPrinter.print(out, op);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case "scf.parallel" -> Set.of(Segments.OPERANDS);
      case "scf.index_switch" -> Set.of("cases");
      case "scf.forall" ->
          Set.of(
              Segments.OPERANDS, "staticLowerBound", "staticUpperBound", "staticStep", "mapping");
      default -> Set.of();
    };
  }
}
