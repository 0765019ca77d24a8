package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Link;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.thread.Threads;
import dev.settle.lattice.Lattices;
import java.util.Optional;

/**
 * Which values may differ between a GPU's threads. Each op's dialect gives its {@link Divergence}.
 */
public final class Uniformity {
  /**
   * Whether a value is divergent: whether it may differ between the threads of a subgroup that
   * compute it, or use it, together.
   */
  public static final Analysis<Boolean> ANALYSIS =
      Analysis.forward(
              "uniformity", Lattices.ANY, (op, i, in) -> diverges(in.output(), in.joined()))
          .regionArguments((op, i, in) -> diverges(in.output(), in.joined()))
          .along((link, fact, tested) -> arrivesDivergent(link, fact))
          .boundary(Uniformity::entersDivergent)
          .withControlDependence((branch, conditions) -> conditions || mayAskItsThread(branch))
          .printing((graph, isDivergent) -> isDivergent ? "divergent" : "-")
          .distributive();

  private Uniformity() {}

  private static boolean diverges(Value value, boolean operandsDiverge) {
    return switch (Threads.divergence(value)) {
      case UNIFORM -> false;
      case AS_OPERANDS -> operandsDiverge;
      case DIVERGENT -> true;
      case UNKNOWN -> operandsDiverge || !Threads.of(value.graph()).isOnHost(value);
    };
  }

  /** What a callee returns to the host is one value, even if threads call that function too. */
  private static boolean arrivesDivergent(Link link, boolean sourceDiverges) {
    Value target = link.target();
    return switch (Threads.divergence(target)) {
      case UNIFORM -> false;
      case DIVERGENT -> true;
      case AS_OPERANDS, UNKNOWN ->
          sourceDiverges
              && !(link.from().isReturn() && Threads.of(target.graph()).isOnHost(target));
    };
  }

  private static boolean entersDivergent(Boundary boundary) {
    Value value = boundary.value();
    Threads threads = Threads.of(value.graph());
    Optional<Func> function =
        value instanceof Value.Argument argument ? argument.function() : Optional.empty();
    return diverges(
        value, function.map(threads::hasUnseenThreads).orElse(!threads.isOnHost(value)));
  }

  /** An op of unknown flow may choose by anything, and so may a callee whether to unwind. */
  private static boolean mayAskItsThread(Op branch) {
    boolean isUnknown =
        FlowGraph.of(branch.graph()).flowOf(branch).orElse(null) instanceof Flow.Assumed;
    boolean isFree = branch.has(Trait.CALL) ? !branch.successors().isEmpty() : isUnknown;
    return isFree && !Threads.of(branch.graph()).isOnHost(branch);
  }
}
