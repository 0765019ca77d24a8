package dev.settle.report.program;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Program;
import java.util.List;
import java.util.Optional;

/** Tells which ops only wrap others, and so get no box of their own. */
final class Wrappers {
  private static final String GRAPH = "tf_executor.graph";
  private static final String FETCH = "tf_executor.fetch";
  private static final String ISLAND = "tf_executor.island";

  private final Optional<Func> mainOfModel;

  Wrappers(Program program) {
    this.mainOfModel = program.model().map(model -> model.main().function());
  }

  /** Returns whether a function only wraps the main graph of a model. */
  boolean isMainGraph(Func function) {
    return mainOfModel.equals(Optional.of(function));
  }

  /** Returns the op whose box stands for {@code op}: itself, another, or none. */
  Optional<Op> shownAs(Op op) {
    if (op.is(GRAPH)) {
      return lastInside(op).flatMap(this::shownAs);
    }
    if (mainOfModel.isPresent() && op.isReturn()) {
      return op.previous().flatMap(this::shownAs);
    }
    if (mainOfModel.isPresent() && op.is(FETCH)) {
      // A model's main graph returns nothing: the import fetches whatever has no consumer.
      return Func.enclosing(op).equals(mainOfModel) ? Optional.empty() : Optional.of(op);
    }
    Optional<Op> island = op.is(ISLAND) ? Optional.of(op) : op.parent();
    return island.flatMap(Wrappers::wrappedBy).or(() -> Optional.of(op));
  }

  /** Returns the result as which an island around one op hands on a result of that op. */
  static Optional<Value> resultOfIsland(Value inner) {
    Optional<Op> op = inner.definingOp();
    Optional<Op> island = op.flatMap(Op::parent).filter(outer -> wrappedBy(outer).equals(op));
    int index =
        island.flatMap(Wrappers::lastInside).map(it -> it.operands().indexOf(inner)).orElse(-1);
    return island.filter(it -> index >= 0 && index < it.resultCount()).map(it -> it.result(index));
  }

  /** Returns the op in an island that holds one op and a yield. */
  private static Optional<Op> wrappedBy(Op island) {
    if (!island.is(ISLAND)) {
      return Optional.empty();
    }
    return lastInside(island).flatMap(Op::previous).filter(only -> only.previous().isEmpty());
  }

  private static Optional<Op> lastInside(Op op) {
    List<Op> exits = op.regions().isEmpty() ? List.of() : op.region(0).exits();
    return exits.stream().findFirst();
  }
}
