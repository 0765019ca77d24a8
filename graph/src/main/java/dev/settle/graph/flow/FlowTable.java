package dev.settle.graph.flow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The flow of each kind of op in one graph. It starts with {@code func}, {@code cf}, {@code scf}
 * and TensorFlow's ops, and a reader or user can add to it.
 *
 * <p>An op that is not listed computes its results from its operands. If it has regions or
 * successors, all are taken to be reached, with nothing known of what passes in or out.
 */
public final class FlowTable {
  private final OpGraph graph;
  private final Map<String, OpFlow> flows = new HashMap<>();

  private FlowTable(OpGraph graph) {
    this.graph = graph;
    CoreFlows.addTo(flows);
    TensorFlowFlows.addTo(flows);
    ExecutorFlows.addTo(flows);
  }

  /** Returns the table of {@code graph}. */
  public static FlowTable of(OpGraph graph) {
    return graph.extension(FlowTable.class, () -> new FlowTable(graph));
  }

  /** Sets the flow of the ops called {@code opName}. This counts as an edit of the graph. */
  public FlowTable put(String opName, OpFlow flow) {
    flows.put(opName, flow);
    graph.invalidate();
    return this;
  }

  /** Returns the flow of {@code op}, if its kind has one. */
  public Optional<OpFlow> get(Op op) {
    return Optional.ofNullable(flows.get(op.name()));
  }
}
