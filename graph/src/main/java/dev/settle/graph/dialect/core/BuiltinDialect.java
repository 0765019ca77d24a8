package dev.settle.graph.dialect.core;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;
import java.util.Set;

/** The module, and the cast that stands for an unfinished conversion. */
public final class BuiltinDialect implements Dialect {

  private static final Set<String> OPS =
      Set.of("builtin.module", "builtin.unrealized_conversion_cast");

  /** Makes the dialect. It has no state. */
  public BuiltinDialect() {}

  @Override
  public String namespace() {
    return "builtin";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case OpGraph.MODULE -> Set.of(Trait.SYMBOL_TABLE, Trait.ISOLATED);
      default -> Set.of();
    };
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return switch (op.name()) {
      case OpGraph.MODULE -> Optional.of(Effects.NONE);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return BuiltinRules.of(opName);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case OpGraph.MODULE -> Set.of(Func.SYMBOL_NAME, Func.VISIBILITY);
      default -> Set.of();
    };
  }

  @Override
  public boolean parse(OpParser parser) {
    if (parser.name().equals(OpGraph.MODULE)) {
      BuiltinForms.module(parser);
    } else {
      BuiltinForms.cast(parser);
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    if (op.is(OpGraph.MODULE)) {
      BuiltinForms.printModule(out, op);
    } else if (op.resultCount() > 0) {
      BuiltinForms.printCast(out, op);
    } else {
      return false;
    }
    return true;
  }
}
