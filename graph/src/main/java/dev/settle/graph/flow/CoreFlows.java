package dev.settle.graph.flow;

import static dev.settle.graph.flow.Flows.drop;
import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/** The flow of MLIR's {@code func}, {@code cf} and {@code scf} ops. */
final class CoreFlows {
  private CoreFlows() {}

  static void addTo(Map<String, OpFlow> flows) {
    flows.put("func.call", Flows.call("callee"));
    flows.put("cf.br", (op, edges) -> branch(op, op.inputs(), List.of(ALWAYS), edges));
    flows.put("cf.cond_br", CoreFlows::conditionalBranch);
    flows.put("cf.switch", CoreFlows::switchBranch);
    flows.put("scf.execute_region", Flows.RUN_REGIONS);
    flows.put("scf.if", CoreFlows::ifThenElse);
    flows.put("scf.index_switch", CoreFlows::indexSwitch);
    flows.put("scf.for", CoreFlows::forLoop);
    flows.put("scf.while", CoreFlows::whileLoop);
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

  private static void indexSwitch(Op op, Edges edges) {
    List<Guard> guards = defaultThenCases(op, "cases");
    for (int i = 0; i < op.regions().size(); i++) {
      Flows.run(op, op.region(i), guards.get(i), op.results(), edges);
    }
  }

  private static List<Guard> defaultThenCases(Op op, String attribute) {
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

  static void ifThenElse(Op op, Edges edges) {
    Flows.run(op, op.region(0), Guard.isTrue(op.operand(0)), op.results(), edges);
    Flows.run(op, op.region(1), Guard.isFalse(op.operand(0)), op.results(), edges);
  }

  /** Operands 0 to 2 are the bounds and the step, and argument 0 is the induction variable. */
  private static void forLoop(Op op, Edges edges) {
    Block body = op.region(0).entry();
    List<Value> carried = drop(body.arguments(), 1);
    List<Use> initial = drop(op.inputs(), 3);
    edges.enter(op, body, ALWAYS).carry(initial, carried);
    edges.leave(op, ALWAYS).carry(initial, op.results());
    for (Op exit : op.region(0).exits()) {
      edges.enter(exit, body, ALWAYS).carry(exit.inputs(), carried);
      edges.leave(exit, ALWAYS).carry(exit.inputs(), op.results());
    }
  }

  private static void whileLoop(Op op, Edges edges) {
    Block before = op.region(0).entry();
    Block after = op.region(1).entry();
    edges.enter(op, before, ALWAYS).carry(op.inputs(), before.arguments());
    for (Op test : op.region(0).exits()) {
      List<Use> forwarded = drop(test.inputs(), 1);
      edges.enter(test, after, Guard.isTrue(test.operand(0))).carry(forwarded, after.arguments());
      edges.leave(test, Guard.isFalse(test.operand(0))).carry(forwarded, op.results());
    }
    for (Op exit : op.region(1).exits()) {
      edges.enter(exit, before, ALWAYS).carry(exit.inputs(), before.arguments());
    }
  }
}
