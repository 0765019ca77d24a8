package dev.settle.graph.dialect;

import dev.settle.graph.DialectOps;
import dev.settle.graph.Op;
import dev.settle.graph.cost.DialectCosts;
import dev.settle.graph.flow.DialectFlow;
import dev.settle.graph.fold.DialectFolds;
import dev.settle.graph.handle.DialectHandles;
import dev.settle.graph.mlir.syntax.DialectSyntax;
import dev.settle.graph.shape.DialectShapes;
import dev.settle.graph.sharding.DialectSharding;
import dev.settle.graph.thread.DialectThreads;
import dev.settle.graph.verify.DialectRules;
import java.util.Optional;

/**
 * All that Settle knows of the ops of one namespace. Only {@link #namespace} and {@link #defines}
 * must be written; each other method says "not known" unless it is overridden.
 *
 * <p>A jar provides a dialect by naming its class in {@code
 * META-INF/services/dev.settle.graph.dialect.Dialect}. Code gives one to a reader or a graph with
 * {@link dev.settle.graph.Dialects#with}. Graphs and threads share a dialect, so its answers must
 * never change.
 */
public interface Dialect
    extends DialectOps,
        DialectSyntax,
        DialectFlow,
        DialectRules,
        DialectFolds,
        DialectHandles,
        DialectThreads,
        DialectShapes,
        DialectCosts,
        DialectSharding {
  /** Returns the dialect that defines {@code op}. */
  static Optional<Dialect> of(Op op) {
    return op.kind().dialect(Dialect.class);
  }
}
