package dev.settle.graph.flow;

import static dev.settle.graph.flow.Flows.drop;
import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/** The flows of ops that end a block by going to another, as those of {@code cf} do. */
public final class Branches {
  /** Passes all operands to the one successor. */
  public static final OpFlow JUMP = (op, edges) -> branch(op, op.inputs(), List.of(ALWAYS), edges);

  /** Goes to the first successor if operand 0 is true, and else to the second. */
  public static final OpFlow CONDITIONAL = Branches::conditionalBranch;

  /** Goes to the successor that operand 0 picks from {@code case_values}. The default is first. */
  public static final OpFlow SWITCH = Branches::switchBranch;

  private Branches() {}

  /** Declares that the op may go to any successor, with its share of {@code forwarded}. */
  public static void toAny(Op op, List<Use> forwarded, Edges edges) {
    branch(op, forwarded, Collections.nCopies(op.successors().size(), ALWAYS), edges);
  }

  /** Each successor in turn takes as many of the forwarded operands as it has arguments. */
  private static void branch(Op op, List<Use> forwarded, List<Guard> guards, Edges edges) {
    Map<Block, List<Guard>> ways = new HashMap<>();
    for (int i = 0; i < op.successors().size(); i++) {
      ways.computeIfAbsent(op.successors().get(i), target -> new ArrayList<>()).add(guards.get(i));
    }
    // As in MLIR, all the ways to one block make one edge, which is open if any of them is.
    Map<Block, Edges.Edge> entries = new HashMap<>();
    int start = 0;
    for (Block target : op.successors()) {
      entries
          .computeIfAbsent(
              target, to -> edges.enter(op, to, anyOf(ways.getOrDefault(to, List.of()))))
          .carry(drop(forwarded, start), target.arguments());
      start += target.arguments().size();
    }
  }

  /** Unites tests of one selector, of which at most one is a default. */
  private static Guard anyOf(List<Guard> guards) {
    if (guards.size() == 1 || !(guards.get(0) instanceof Guard.Test first)) {
      return guards.get(0);
    }
    LongHashSet chosen = new LongHashSet();
    Optional<ImmutableLongList> refused = Optional.empty();
    for (Guard guard : guards) {
      Guard.Test test = (Guard.Test) guard;
      if (test.member()) {
        chosen.addAll(test.cases());
      } else {
        refused = Optional.of(test.cases());
      }
    }
    return refused
        .map(cases -> Guard.isNoneOf(first.value(), cases.reject(chosen::contains).toArray()))
        .orElseGet(() -> Guard.isOneOf(first.value(), chosen.toSortedArray()));
  }

  private static void conditionalBranch(Op op, Edges edges) {
    List<Guard> guards = List.of(Guard.isTrue(op.operand(0)), Guard.isFalse(op.operand(0)));
    branch(op, drop(op.inputs(), 1), guards, edges);
  }

  private static void switchBranch(Op op, Edges edges) {
    branch(op, drop(op.inputs(), 1), defaultThenCases(op, "case_values"), edges);
  }

  /** Returns the guards of a switch on operand 0 whose cases {@code attribute} lists. */
  public static List<Guard> defaultThenCases(Op op, String attribute) {
    long[] cases = numbers(op.attributes().get(attribute).orElse(Attribute.Unit.PRESENT));
    List<Guard> guards = new ArrayList<>();
    guards.add(Guard.isNoneOf(op.operand(0), cases));
    for (long value : cases) {
      guards.add(Guard.isOneOf(op.operand(0), value));
    }
    // A dense list of equal values is written as one.
    while (guards.size() < op.successors().size() && cases.length == 1) {
      guards.add(guards.get(1));
    }
    return guards;
  }

  private static long[] numbers(Attribute cases) {
    if (cases instanceof Attribute.IntArray array) {
      return array.values().toArray();
    }
    if (cases instanceof Attribute.Dense dense) {
      return dense.integers().toArray();
    }
    return new long[0];
  }
}
