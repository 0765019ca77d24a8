package dev.settle.graph.dialect.scf;

import static dev.settle.graph.dialect.scf.LoopSyntax.last;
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
          case "scf.parallel" -> ScfFlows::parallel;
          case ParallelSyntax.REDUCE -> ScfFlows::reduce;
          case "scf.forall" -> ScfFlows::forAll;
          case ParallelSyntax.IN_PARALLEL -> ScfFlows::inParallel;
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

  /** A result is its initial value if no iteration runs, and else what its reduction last gave. */
  private static void parallel(Op op, Edges edges) {
    edges.runsInParallel();
    Block body = op.region(0).entry();
    edges.enter(op, body, ALWAYS);
    edges.leave(op, ALWAYS).carry(last(op.inputs(), op.resultCount()), op.results());
    Op reduce = body.last().orElseThrow();
    if (op.resultCount() == 0) {
      edges.enter(reduce, body, ALWAYS);
      edges.leave(reduce, ALWAYS);
    }
    for (Value result : op.results()) {
      Op exit = reduce.region(result.index()).entry().last().orElseThrow();
      edges.enter(exit, body, ALWAYS);
      edges.leave(exit, ALWAYS).carry(exit.input(0), result);
    }
  }

  /**
   * A reduction combines values in any order, so either of its arguments may be the initial value,
   * one iteration's operand, or an earlier combination.
   */
  private static void reduce(Op op, Edges edges) {
    List<Value> initial = last(op.block().owner().operands(), op.operandCount());
    for (Use operand : op.inputs()) {
      Block combiner = op.region(operand.index()).entry();
      Op exit = combiner.last().orElseThrow();
      Edges.Edge first = edges.enter(op, combiner, ALWAYS);
      Edges.Edge again = edges.enter(exit, combiner, ALWAYS);
      for (Value argument : combiner.arguments()) {
        first.carry(operand, argument).carry(initial.get(operand.index()), argument);
        again.carry(exit.input(0), argument);
      }
    }
  }

  /**
   * Each iteration sees the shared outputs as they came in. A result is its output, with all that
   * the ops in the terminator insert into it.
   */
  private static void forAll(Op op, Edges edges) {
    edges.runsInParallel();
    Block body = op.region(0).entry();
    List<Use> outputs = last(op.inputs(), op.resultCount());
    List<Value> shared = last(body.arguments(), op.resultCount());
    edges.enter(op, body, ALWAYS).carry(outputs, shared);
    edges.leave(op, ALWAYS).carry(outputs, op.results());
    Op exit = body.last().orElseThrow();
    edges.enter(exit, body, ALWAYS);
    Edges.Edge end = edges.leave(exit, ALWAYS);
    for (Op insertion : exit.preOrder()) {
      for (Value target : insertion.operands()) {
        int position = shared.indexOf(target);
        if (position >= 0) {
          insertion.inputs().forEach(input -> end.derive(input, op.result(position)));
          if (!insertion.isRegistered()) {
            edges.alsoReads(insertion.inputs());
          }
        }
      }
    }
  }

  private static void inParallel(Op op, Edges edges) {
    edges.enter(op, op.region(0).entry(), ALWAYS);
    edges.leave(op, ALWAYS);
  }
}
