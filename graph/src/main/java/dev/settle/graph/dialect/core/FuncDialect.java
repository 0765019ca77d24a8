package dev.settle.graph.dialect.core;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Functions, calls and returns. */
public final class FuncDialect extends OdsDialect {
  /** The op that defines or declares a function. */
  public static final String FUNC = "func.func";

  /** The op that returns from a function. */
  public static final String RETURN = "func.return";

  /** The op that calls a function by its name. */
  public static final String CALL = "func.call";

  private static final String INDIRECT_CALL = "func.call_indirect";

  /** Loads the dialect's table. */
  public FuncDialect() {
    super("func");
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return FuncRules.of(opName);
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
  public Set<Trait> traits(String opName) {
    return opName.equals(INDIRECT_CALL) ? Set.of(Trait.CALL) : super.traits(opName);
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return opName.equals(INDIRECT_CALL) ? Optional.of(new IndirectCall()) : super.flow(opName);
  }

  @Override
  public boolean parse(OpParser parser) {
    if (parser.name().equals(FUNC)) {
      FunctionSyntax.parse(parser);
      return true;
    }
    return super.parse(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    if (op.is(FUNC)) {
      FunctionSyntax.print(out, new Func(op));
      return true;
    }
    return super.print(out, op);
  }

  /** A call of a value that is a {@code func.constant}. Any other value may be any function. */
  private static final class IndirectCall implements OpFlow {
    @Override
    public boolean appliesTo(Op op) {
      return op.operand(0) instanceof Value.Result callee && callee.owner().is("func.constant");
    }

    @Override
    public void describe(Op op, Edges edges) {
      List<Use> arguments = Flows.drop(op.inputs(), 1);
      Flows.callee(op.operand(0).owner(), "value", edges)
          .ifPresent(callee -> Flows.call(op, callee, Guard.ALWAYS, arguments, edges));
    }
  }

  @Override
  public boolean isDeviceFunction(Func function) {
    return function.op().parent().filter(holder -> holder.is("gpu.module")).isPresent()
        && !function.op().attributes().has("gpu.kernel");
  }
}
