package dev.settle.graph.dialect.core;

import static dev.settle.graph.flow.Flows.drop;
import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Branches;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import java.util.List;
import java.util.Optional;

/** The flow of the choices and loops of {@code scf}. */
final class ScfFlows {
  private ScfFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "scf.execute_region" -> Flows.RUN_REGIONS;
          case "scf.if" -> Flows::ifThenElse;
          case "scf.index_switch" -> ScfFlows::indexSwitch;
          case "scf.for" -> ScfFlows::forLoop;
          case "scf.while" -> ScfFlows::whileLoop;
          default -> null;
        };
    return Optional.ofNullable(flow);
  }

  private static void indexSwitch(Op op, Edges edges) {
    List<Guard> guards = Branches.defaultThenCases(op, "cases");
    for (int i = 0; i < op.regions().size(); i++) {
      Flows.run(op, op.region(i), guards.get(i), op.results(), edges);
    }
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
