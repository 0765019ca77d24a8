package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.DialectFlow;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.lattice.Lattices;

/** Which values a program needs. A cycle of values that only feed each other is not needed. */
public final class Liveness {
  /**
   * Whether a value may reach an entry point's result, an op with {@linkplain Effects#areObservable
   * observable effects}, or the condition of a branch. An op that a live control edge waits for
   * needs its operands too. A choice or a loop in regions needs its conditions and bounds only if
   * it has a live result or holds an op with such effects.
   */
  public static final Analysis<Boolean> ANALYSIS =
      Analysis.backward("liveness", Lattices.ANY, Liveness::isNeeded)
          .followingControlEdges()
          .printing((graph, live) -> live ? "live" : "-");

  private Liveness() {}

  private static Boolean isNeeded(Op op, int operand, Inputs<Boolean> results) {
    if (op.operand(operand).type().isControl()) {
      // An op with no results, such as a fetch or a NoOp, exists only to wait.
      return op.resultCount() == 0 || hasEffects(op) || anyIsLive(results) || holdsEffects(op);
    }
    if (!op.regions().isEmpty()) {
      return anyIsLive(results) || holdsEffects(op);
    }
    if (results.isBranch()) {
      return op.has(Trait.SWITCH) ? anyIsLive(results) : !endsIdleLoop(op);
    }
    return results.joined() || hasEffects(op);
  }

  /** The terminator that tests a loop's condition cannot see the facts of that loop's results. */
  private static boolean endsIdleLoop(Op branch) {
    Op loop = branch.block().owner();
    return branch.has(Trait.TERMINATOR)
        && branch.successors().isEmpty()
        && !loop.has(Trait.FUNCTION)
        && loop.results().stream().noneMatch(Value::hasUses)
        && !holdsEffects(loop);
  }

  private static boolean hasEffects(Op op) {
    return Effects.of(op).areObservable();
  }

  private static boolean holdsEffects(Op op) {
    return !op.regions().isEmpty()
        && op.preOrder().stream().anyMatch(inner -> hasEffects(inner) && !onlyFillsOutputs(inner));
  }

  /** What is written to the output that a loop's iterations share shows only in its results. */
  private static boolean onlyFillsOutputs(Op op) {
    boolean isInTerminator = op.parent().filter(it -> it.has(Trait.TERMINATOR)).isPresent();
    return isInTerminator
        && op.kind()
            .dialect(DialectFlow.class)
            .flatMap(dialect -> dialect.accesses(op))
            .filter(accesses -> accesses.stream().allMatch(Liveness::isOfTensor))
            .isPresent();
  }

  private static boolean isOfTensor(MemoryAccess access) {
    return access
        .target()
        .flatMap(it -> ShapedType.of(it.type(), ShapedType.Kind.TENSOR))
        .isPresent();
  }

  /** Counts the results that flow edges carry as well, which {@link Inputs#joined} does not. */
  private static boolean anyIsLive(Inputs<Boolean> results) {
    boolean live = results.joined();
    for (int i = 0; !live && i < results.size(); i++) {
      live = results.get(i);
    }
    return live;
  }
}
