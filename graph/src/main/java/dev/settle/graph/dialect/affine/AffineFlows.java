package dev.settle.graph.dialect.affine;

import static dev.settle.graph.flow.Flows.drop;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.affine.IntegerSet;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.verify.Checks;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The flow of the loops and the choice of {@code affine}, less the ways that bounds rule out. */
final class AffineFlows {
  private record ByBounds(OpFlow flow) implements OpFlow {
    @Override
    public void describe(Op op, Edges edges) {
      flow.describe(op, edges);
    }

    @Override
    public boolean readsConstants() {
      return true;
    }
  }

  private AffineFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "affine.for" -> AffineFlows::forLoop;
          case "affine.parallel" -> AffineFlows::parallel;
          case "affine.if" -> AffineFlows::ifThenElse;
          default -> null;
        };
    return Optional.ofNullable(flow).map(ByBounds::new);
  }

  /**
   * Returns the guard of an edge of {@code op}, or nothing if the edge is to be left out. Where
   * operands rule an edge out, it stays with a test that nothing passes: the op still depends on
   * them, and only an analysis that decides branches finds the edge closed.
   */
  private static Optional<Guard> unless(boolean isRuledOut, Op op, int tested) {
    if (!isRuledOut) {
      return Optional.of(Guard.ALWAYS);
    }
    return tested == 0 ? Optional.empty() : Optional.of(Guard.isOneOf(op.operand(0)));
  }

  private static void forLoop(Op op, Edges edges) {
    LoopBounds bounds = LoopBounds.ofFor(op);
    IntFunction<Interval> operands = EvidentRanges.ofOperands(op);
    Interval counter = bounds.counter(operands);
    int tested = bounds.upper().end();
    Block body = op.region(0).entry();
    List<Value> carried = drop(body.arguments(), 1);
    List<Use> initial = drop(op.inputs(), tested);
    unless(counter.isEmpty(), op, tested)
        .ifPresent(when -> edges.enter(op, body, when).carry(initial, carried));
    unless(bounds.isNeverEmpty(operands), op, tested)
        .ifPresent(when -> edges.leave(op, when).carry(initial, op.results()));
    for (Op exit : op.region(0).exits()) {
      unless(counter.isSingle(), op, tested)
          .ifPresent(when -> edges.enter(exit, body, when).carry(exit.inputs(), carried));
      edges.leave(exit, Guard.ALWAYS).carry(exit.inputs(), op.results());
    }
  }

  /** Each result is a reduction of what all the iterations yield, and so a copy of none. */
  private static void parallel(Op op, Edges edges) {
    edges.runsInParallel();
    IntFunction<Interval> operands = EvidentRanges.ofOperands(op);
    boolean isEmpty = LoopBounds.of(op).stream().anyMatch(it -> it.counter(operands).isEmpty());
    Block body = op.region(0).entry();
    unless(isEmpty, op, op.operandCount()).ifPresent(when -> edges.enter(op, body, when));
    edges.leave(op, Guard.ALWAYS);
    for (Op exit : op.region(0).exits()) {
      edges.enter(exit, body, Guard.ALWAYS);
      Edges.Edge end = edges.leave(exit, Guard.ALWAYS);
      for (Use yielded : exit.inputs()) {
        end.derive(yielded, op.result(yielded.index()));
      }
    }
  }

  private static void ifThenElse(Op op, Edges edges) {
    List<IntegerSet.Constraint> constraints =
        Checks.attribute(op, AppliedMap.CONDITION, IntegerSet.class).constraints();
    List<Interval> sides =
        AffineRanges.of(AppliedMap.constraints(op), EvidentRanges.ofOperands(op));
    boolean alwaysHolds = true;
    boolean neverHolds = false;
    for (int i = 0; i < sides.size(); i++) {
      Interval allowed = constraints.get(i).isEquality() ? Interval.of(0) : Interval.above(-1);
      alwaysHolds &= allowed.contains(sides.get(i));
      neverHolds |= allowed.intersection(sides.get(i)).isEmpty();
    }
    run(op, op.region(0), neverHolds, edges);
    run(op, op.region(1), alwaysHolds, edges);
  }

  private static void run(Op op, Region region, boolean isRuledOut, Edges edges) {
    unless(isRuledOut, op, op.operandCount())
        .ifPresent(when -> Flows.run(op, region, when, op.results(), edges));
  }
}
