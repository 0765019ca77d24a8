package dev.settle.graph.verify;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import dev.settle.graph.Trait;
import dev.settle.graph.concurrent.SecondThread;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks a graph's structure, in time proportional to its size and without recursion.
 *
 * <ul>
 *   <li><b>Arity:</b> each op meets its dialect's {@link OpRule}: it has the operands, results,
 *       regions and successors of its kind, and what it passes along an edge fits what takes it.
 *   <li><b>Terminators:</b> they end their blocks, and the blocks of known ops have the right one.
 *   <li><b>Dominance:</b> each value is defined on every path to its uses, within one function.
 *   <li><b>Symbols:</b> a module defines each name once, and each call names a function that fits.
 * </ul>
 *
 * <p>The flow table can describe every op of a graph that passes.
 */
public final class Verifier {
  /** For fewer ops, a second thread takes longer to start than it saves. */
  private static final int FEWEST_SHARED = 8192;

  private interface Visitor {
    /** Checks an op, which {@code fitsKind} if it is already known to meet its kind's rules. */
    void visit(Op op, boolean fitsKind);
  }

  private Verifier() {}

  /**
   * Checks every op.
   *
   * @throws Violation for the first op, in text order, that breaks a rule
   */
  public static void verify(OpGraph graph) {
    RuleTable rules = RuleTable.of(graph);
    Dominance dominance = new Dominance(graph, rules);
    List<Op> ops = graph.ops();
    BitSet passed = new BitSet(graph.opIdBound());
    inOrder(
        ops,
        rules,
        (op, fitsKind) -> {
          if (!op.successors().isEmpty()) {
            checkSuccessors(op);
          }
          if (!fitsKind) {
            checkKind(op, rules);
          }
          dominance.visit(op);
          passed.set(op.id());
        });
    rules.notePassed(graph, passed);
  }

  /** Visits ops in order. If they are many, a second thread checks the kinds of the last ones. */
  private static void inOrder(List<Op> ops, RuleTable rules, Visitor visitor) {
    if (ops.size() < FEWEST_SHARED) {
      visitAll(ops, visitor, false);
      return;
    }
    Visitor ahead = (op, fitsKind) -> checkKind(op, rules);
    List<List<Op>> batches = SecondThread.batches(ops);
    try (SecondThread second =
        SecondThread.start(batches.size(), i -> visitAll(batches.get(i), ahead, false))) {
      for (int i = 0; i < batches.size(); i++) {
        visitAll(batches.get(i), visitor, second.hasDone(i));
      }
    }
  }

  private static void visitAll(List<Op> ops, Visitor visitor, boolean fitKinds) {
    for (int i = 0; i < ops.size(); i++) {
      visitor.visit(ops.get(i), fitKinds);
    }
  }

  /**
   * Returns whether {@link #verifyKinds} has anything to check in the ops called {@code opName}.
   */
  public static boolean hasRules(OpGraph graph, String opName) {
    OpKind kind = graph.kind(opName);
    return kind.has(Trait.TERMINATOR)
        || kind.has(Trait.SYMBOL_TABLE)
        || RuleTable.of(graph).get(kind).isPresent();
  }

  /**
   * Checks some ops of {@code graph} by the rules of their kinds. That is all that {@link #verify}
   * does for ops that have no successors and whose operands are sure to dominate them.
   *
   * @throws Violation for the first of them that breaks a rule
   */
  public static void verifyKinds(OpGraph graph, List<Op> ops) {
    RuleTable rules = RuleTable.of(graph);
    inOrder(
        ops,
        rules,
        (op, fitsKind) -> {
          if (!fitsKind) {
            checkKind(op, rules);
          }
        });
  }

  /** Returns whether {@code op} is as its kind must be, dominance and symbols aside. */
  public static boolean isWellFormed(Op op) {
    RuleTable rules = RuleTable.of(op.graph());
    if (rules.hasPassed(op)) {
      return true;
    }
    try {
      checkForm(op, rules.get(op.kind()));
      return true;
    } catch (Violation violation) {
      return false;
    }
  }

  /**
   * Returns the {@link OpRule#impliedAttributes} of {@code op}, or none if it is not well formed.
   */
  public static Attributes impliedAttributes(Op op) {
    Optional<OpRule> rule = RuleTable.of(op.graph()).get(op.kind());
    return rule.isPresent() && isWellFormed(op)
        ? rule.get().impliedAttributes(op)
        : Attributes.EMPTY;
  }

  private static void checkKind(Op op, RuleTable rules) {
    Optional<OpRule> rule = rules.get(op.kind());
    checkForm(op, rule);
    if (rule.isPresent()) {
      rule.get().checkSymbols(op);
    }
    if (op.has(Trait.SYMBOL_TABLE)) {
      checkDistinctNames(op);
    }
  }

  private static void checkForm(Op op, Optional<OpRule> rule) {
    if (op.has(Trait.TERMINATOR) && op.next().isPresent()) {
      throw new Violation(op, "must be the last op of its block");
    }
    if (rule.isPresent()) {
      rule.get().check(op);
      checkImplied(op, rule.get().impliedAttributes(op));
    }
  }

  private static void checkImplied(Op op, Attributes implied) {
    if (implied.isEmpty()) {
      return;
    }
    for (String name : implied.names()) {
      Attribute wanted = implied.get(name).orElseThrow();
      if (!op.attributes().get(name).orElse(wanted).equals(wanted)) {
        throw new Violation(op, "has blocks that call for " + name + " = " + wanted);
      }
    }
  }

  private static void checkDistinctNames(Op table) {
    Set<String> names = new HashSet<>();
    Count.ONE.check(table, table.regions().size(), "region");
    for (Op op : Checks.singleBlock(table, 0)) {
      Optional<String> name = op.attributes().text(Func.SYMBOL_NAME);
      if (name.isPresent() && !names.add(name.get())) {
        throw new Violation(op, "defines " + new Attribute.Symbol(name.get()) + " a second time");
      }
    }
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
