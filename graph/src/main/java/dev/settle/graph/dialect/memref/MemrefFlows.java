package dev.settle.graph.dialect.memref;

import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.OpFlow;
import java.util.Optional;

/** The flow of the ops of {@code memref} that hold a region. */
final class MemrefFlows {
  private MemrefFlows() {}

  static Optional<OpFlow> of(String opName) {
    return switch (opName) {
      case MemrefSyntax.SCOPE -> Optional.of(Flows.RUN_REGIONS);
      case MemrefSyntax.ATOMIC -> Optional.of(MemrefFlows::atomicUpdate);
      default -> Optional.empty();
    };
  }

  /**
   * The body gets what memory holds, and runs again if another thread has changed that meanwhile.
   * What it yields is stored, and so is needed even if the result is not.
   */
  private static void atomicUpdate(Op op, Edges edges) {
    Block body = op.region(0).entry();
    edges.enter(op, body, ALWAYS);
    for (Op exit : op.region(0).exits()) {
      edges.enter(exit, body, ALWAYS);
      edges.leave(exit, ALWAYS).derive(exit.input(0), op.result(0));
      edges.alsoReads(exit.inputs());
    }
  }
}
