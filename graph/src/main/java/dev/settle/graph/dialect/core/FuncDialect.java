package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;
import java.util.Set;

/** Functions, calls and returns. */
public final class FuncDialect implements Dialect {
  /** The op that defines or declares a function. */
  public static final String FUNC = "func.func";

  /** The op that returns from a function. */
  public static final String RETURN = "func.return";

  /** The op that calls a function by its name. */
  public static final String CALL = "func.call";

  private static final Set<String> OPS =
      Set.of("func.func", "func.return", "func.call", "func.call_indirect", "func.constant");

  /** Makes the dialect. It has no state. */
  public FuncDialect() {}

  @Override
  public String namespace() {
    return "func";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case FUNC -> Set.of(Trait.FUNCTION);
      case RETURN -> Set.of(Trait.RETURN);
      case CALL, "func.call_indirect" -> Set.of(Trait.CALL);
      case "func.constant" -> Set.of(Trait.CONSTANT);
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return opName.equals(CALL) ? Optional.of(Flows.call("callee")) : Optional.empty();
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return switch (op.name()) {
      case FUNC, RETURN, "func.constant" -> Optional.of(Effects.NONE);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return opName.equals("func.constant") ? Optional.of(Folds.LITERAL) : Optional.empty();
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return FuncRules.of(opName);
  }

  @Override
  public boolean parse(OpParser parser) {
    return FuncReader.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return FuncPrinter.print(out, op);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case FUNC -> FunctionSyntax.PROPERTIES;
      case CALL -> Set.of("callee");
      case "func.constant" -> Set.of("value");
      default -> Set.of();
    };
  }

  @Override
  public boolean isDefaultInside(String opName) {
    return opName.equals(FUNC);
  }
}
