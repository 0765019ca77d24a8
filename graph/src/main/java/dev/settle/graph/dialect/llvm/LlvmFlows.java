package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.flow.Branches;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Width;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The flow of LLVM's branches, calls and initializers. */
final class LlvmFlows {
  /** For an op that leads nowhere, or only names a function and so lets unseen code call it. */
  private static final OpFlow NO_EDGES = (op, edges) -> {};

  /** The linkages under which the linker may pick another body that does something else. */
  private static final Set<String> REPLACEABLE =
      Set.of("weak", "linkonce", "extern_weak", "common");

  private LlvmFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "llvm.br" -> Branches.JUMP;
          case "llvm.cond_br" -> Branches.CONDITIONAL;
          case "llvm.switch" -> LlvmFlows::switchBranch;
          case "llvm.indirectbr" -> LlvmFlows::anySuccessor;
          case LlvmDialect.CALL, LlvmDialect.INVOKE -> new CallFlow();
          case MemberFlow.EXTRACT -> new MemberFlow();
          case MemberFlow.INSERT -> new MemberFlow.Insertion();
          case LlvmDialect.GLOBAL, LlvmDialect.ALIAS -> LlvmFlows::initializer;
          case "llvm.unreachable",
              "llvm.resume",
              "llvm.blockaddress",
              "llvm.mlir.global_ctors",
              "llvm.mlir.global_dtors" ->
              NO_EDGES;
          default -> null;
        };
    return Optional.ofNullable(flow);
  }

  /** A guard holds cases of up to 64 bits. */
  private static void switchBranch(Op op, Edges edges) {
    if (Width.ofRange(op.operand(0).type()).isPresent()) {
      Branches.SWITCH.describe(op, edges);
    } else {
      anySuccessor(op, edges);
    }
  }

  private static void anySuccessor(Op op, Edges edges) {
    Branches.toAny(op, Flows.drop(op.inputs(), 1), edges);
  }

  /** What an initializer returns goes to memory, so no edge carries it. */
  private static void initializer(Op op, Edges edges) {
    Flows.run(op, op.region(0), Guard.ALWAYS, List.of(), edges);
  }

  /** A call through an address of unknown origin is left to what is assumed of any such call. */
  private static final class CallFlow implements OpFlow {
    @Override
    public boolean appliesTo(Op op) {
      return target(new Call(op)).isPresent();
    }

    @Override
    public void describe(Op op, Edges edges) {
      Call call = new Call(op);
      target(call).flatMap(edges::callee).ifPresent(callee -> enter(call, callee, edges));
      Branches.toAny(op, call.passedToSuccessors(), edges);
    }

    private static Optional<Attribute.Symbol> target(Call call) {
      Optional<Attribute.Symbol> named = call.callee();
      if (call.isIndirect() && call.op().operandCount() > 0) {
        named =
            call.op()
                .operand(0)
                .definingOp()
                .filter(address -> address.is("llvm.mlir.addressof"))
                .flatMap(
                    address -> address.attributes().get("global_name", Attribute.Symbol.class));
      }
      return named.filter(symbol -> fits(call, symbol));
    }

    private static boolean fits(Call call, Attribute.Symbol symbol) {
      return Func.resolve(call.op(), symbol)
          .flatMap(FunctionType::of)
          .filter(call::fits)
          .isPresent();
    }

    private static void enter(Call call, Func callee, Edges edges) {
      Flows.call(call.op(), callee, Guard.ALWAYS, call.arguments(), edges);
      // No edge leads from a variadic argument to the va_arg that fetches it.
      boolean passesMore = call.arguments().size() > callee.arguments().size();
      if (passesMore || Keyword.LINKAGE.of(callee.op()).map(REPLACEABLE::contains).orElse(true)) {
        edges.callsUnseenCode();
      }
    }
  }
}
