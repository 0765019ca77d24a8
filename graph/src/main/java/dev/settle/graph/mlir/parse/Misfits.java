package dev.settle.graph.mlir.parse;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import dev.settle.graph.Trait;
import dev.settle.graph.mlir.text.Spelling;
import dev.settle.graph.verify.DialectRules;
import dev.settle.graph.verify.Verifier;
import dev.settle.graph.verify.Violation;
import java.util.List;

/**
 * Keeps the ops in generic form that break their dialect's rules, as those of another release of
 * MLIR may, by treating them as ops of which nothing is known.
 */
final class Misfits {
  private Misfits() {}

  /** Returns whether the dialect lets an op of that kind stay if it breaks a rule. */
  static boolean isTolerated(OpKind kind) {
    return kind.dialect(DialectRules.class).filter(DialectRules::toleratesMisfits).isPresent();
  }

  /** Disowns each of {@code ops} that breaks a rule, until the rest meet theirs. */
  static void disown(OpGraph graph, List<Op> ops) {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Op op : ops) {
        if (op.isRegistered() && !fits(graph, op)) {
          disown(op);
          changed = true;
        }
      }
    }
  }

  private static boolean fits(OpGraph graph, Op op) {
    try {
      Verifier.verifyKinds(graph, List.of(op));
      return true;
    } catch (Violation violation) {
      return false;
    }
  }

  /** The flow of an op with regions relies on the ops that end them. */
  private static void disown(Op op) {
    boolean isTerminator = op.has(Trait.TERMINATOR);
    forget(op);
    op.parent()
        .filter(parent -> isTerminator && isTolerated(parent.kind()))
        .ifPresent(Misfits::forget);
  }

  private static void forget(Op op) {
    Spelling.of(op.graph()).keepProperties(op);
    op.disown();
  }
}
