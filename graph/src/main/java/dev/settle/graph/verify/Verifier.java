package dev.settle.graph.verify;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.List;

/**
 * Checks a graph's structure, in time proportional to its size and without recursion.
 *
 * <ul>
 *   <li><b>Arity:</b> each known op has the operands, results, regions and successors of its kind,
 *       and what it passes along an edge fits what takes it.
 *   <li><b>Terminators:</b> they end their blocks, and the blocks of known ops have the right one.
 *   <li><b>Dominance:</b> each value is defined on every path to its uses, within one function.
 *   <li><b>Symbols:</b> a module defines each name once, and each call names a function that fits.
 * </ul>
 *
 * <p>The flow table can describe every op of a graph that passes.
 */
public final class Verifier {
  private Verifier() {}

  /**
   * Checks every op.
   *
   * @throws Violation for the first op, in text order, that breaks a rule
   */
  public static void verify(OpGraph graph) {
    Dominance dominance = new Dominance(graph);
    for (Op op : graph.ops()) {
      if (!op.successors().isEmpty()) {
        checkSuccessors(op);
      }
      checkKind(op);
      dominance.visit(op);
    }
  }

  /** Returns whether the ops called {@code opName} have rules of their own. */
  public static boolean knows(String opName) {
    return Shape.of(opName) != null;
  }

  /**
   * Checks some ops by the rules of their kinds. That is all that {@link #verify} does for ops that
   * have no successors and whose operands are sure to dominate them.
   *
   * @throws Violation for the first of them that breaks a rule
   */
  public static void verifyKinds(List<Op> ops) {
    ops.forEach(Verifier::checkKind);
  }

  private static void checkKind(Op op) {
    Shape shape = Shape.of(op.name());
    if (shape != null) {
      checkKnown(op, shape);
      Symbols.check(op);
    }
  }

  /** Returns whether {@code op} is as its kind must be, dominance and symbols aside. */
  public static boolean isWellFormed(Op op) {
    Shape shape = Shape.of(op.name());
    try {
      if (shape != null) {
        checkKnown(op, shape);
      }
      return true;
    } catch (Violation violation) {
      return false;
    }
  }

  private static void checkKnown(Op op, Shape shape) {
    shape.check(op);
    if (op.name().startsWith("tf")) {
      TensorFlowRules.check(op);
    } else {
      CoreRules.check(op);
    }
    Segments.check(op);
  }

  private static void checkSuccessors(Op op) {
    if (op.next().isPresent()) {
      throw new Violation(op, "branches, so it must be the last op of its block");
    }
    for (Block target : op.successors()) {
      if (!op.block().region().contains(target)) {
        throw new Violation(op, "branches to a block outside its region");
      }
      if (target.isEntry()) {
        throw new Violation(op, "branches to the first block of its region");
      }
    }
  }
}
