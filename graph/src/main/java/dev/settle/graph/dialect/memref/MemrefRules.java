package dev.settle.graph.dialect.memref;

import static dev.settle.graph.verify.Checks.types;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;

/** What the flows and forms of {@code memref} take for granted, beyond the counts in its table. */
public final class MemrefRules {
  private MemrefRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case MemrefSyntax.SCOPE -> op -> yields(op, MemrefSyntax.SCOPE_END, List.of());
          case MemrefSyntax.ATOMIC -> MemrefRules::atomicUpdate;
          case MemrefSyntax.SCOPE_END -> op -> Checks.parent(op, MemrefSyntax.SCOPE::equals);
          case MemrefSyntax.ATOMIC_END -> op -> Checks.parent(op, MemrefSyntax.ATOMIC::equals);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  /** Returns the type of an operand that must be a memref of known rank. */
  public static ShapedType memref(Op op, int operand) {
    return ShapedType.of(op.operand(operand).type(), ShapedType.Kind.MEMREF)
        .filter(ShapedType::isRanked)
        .orElseThrow(() -> new Violation(op, "needs a ranked memref as operand #" + operand));
  }

  private static void atomicUpdate(Op op) {
    Type element = memref(op, 0).element();
    Checks.type(op, "its result", op.result(0).type(), element);
    yields(op, MemrefSyntax.ATOMIC_END, List.of(element));
  }

  private static void yields(Op op, String terminator, List<Type> arguments) {
    Op exit = Checks.exit(op, 0, terminator);
    types(op, "block arguments", types(exit.block().arguments(), 0), arguments);
    types(exit, "yielded values", types(exit.operands(), 0), types(op.results(), 0));
  }
}
