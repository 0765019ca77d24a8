package dev.settle.graph.flow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The flow of each kind of op in one graph. It is what the op's dialect says, unless a reader or
 * user has put another here.
 *
 * <p>An op that is not listed computes its results from its operands. If it has regions or
 * successors, all are taken to be reached, with nothing known of what passes in or out.
 */
public final class FlowTable {
  private static final OpKind.Property<Optional<OpFlow>> OF_DIALECT =
      new OpKind.Property<>(FlowTable::askDialect);

  private final OpGraph graph;
  private final Map<String, Optional<OpFlow>> given = new ConcurrentHashMap<>();

  private FlowTable(OpGraph graph) {
    this.graph = graph;
  }

  /** Returns the table of {@code graph}. */
  public static FlowTable of(OpGraph graph) {
    return graph.extension(FlowTable.class, () -> new FlowTable(graph));
  }

  /** Sets the flow of the ops called {@code opName}. This counts as an edit of the graph. */
  public FlowTable put(String opName, OpFlow flow) {
    given.put(opName, Optional.of(flow));
    graph.invalidate();
    return this;
  }

  /** Returns the flow of {@code op}, if its kind has one. */
  public Optional<OpFlow> get(Op op) {
    Optional<OpFlow> flow = ofKind(op);
    return flow.isPresent() && flow.get().appliesTo(op) ? flow : Optional.empty();
  }

  /** Returns whether later flows may {@linkplain OpFlow#isTracedThrough look through} an op. */
  public boolean isTracedThrough(Op op) {
    return ofKind(op).filter(OpFlow::isTracedThrough).isPresent();
  }

  private Optional<OpFlow> ofKind(Op op) {
    if (op.kind().isDisowned()) {
      return Optional.empty();
    }
    Optional<OpFlow> flow = OF_DIALECT.of(op.kind());
    return given.isEmpty() ? flow : given.getOrDefault(op.name(), flow);
  }

  private static Optional<OpFlow> askDialect(OpKind kind) {
    return kind.dialect(DialectFlow.class).flatMap(dialect -> dialect.flow(kind.name()));
  }
}
