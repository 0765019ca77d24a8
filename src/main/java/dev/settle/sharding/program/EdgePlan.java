package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The data-flow edges of one loop, branch or call. Each edge lists the values that share one
 * sharding, and the operands that they get it from.
 */
final class EdgePlan {
  /** One edge. */
  static final class Edge {
    final int number;
    final List<Use> sources = new ArrayList<>(2);

    /** The values that share one sharding, in the order that control reaches them. */
    final List<Value> targets = new ArrayList<>(1);

    private Edge(int number) {
      this.number = number;
    }

    /** Returns the target that the edge is placed after: the op's result, if that is a target. */
    Value owner() {
      return targets.get(targets.size() - 1);
    }
  }

  private final List<Edge> edges = new ArrayList<>();
  private final Map<Value, Edge> byTarget = new HashMap<>();
  private final Map<Use, Edge> bySource = new HashMap<>();

  /** Starts with no edge, which is all that an op has if no axes cross into its regions. */
  EdgePlan() {}

  /** Reads the edges from an op's flow. A value that is only handed on joins its source's edge. */
  static EdgePlan of(Flow.Declared flow) {
    EdgePlan plan = new EdgePlan();
    for (FlowEdge.Jump jump : flow.jumps()) {
      for (FlowEdge.Carry carry : jump.carries()) {
        if (carry.use().isPresent()) {
          plan.addSource(carry.use().get(), carry.target());
        } else {
          plan.addTarget(plan.edgeTo(carry.source()), carry.target());
        }
      }
    }
    return plan;
  }

  /**
   * Returns the edges of an op that runs its region once. Its flow does not list them where the
   * shapes differ, as they do for the shards of a manual computation.
   */
  static EdgePlan throughRegion(Op op, Op terminator) {
    EdgePlan plan = new EdgePlan();
    for (Use input : op.inputs()) {
      plan.addSource(input, op.region(0).entry().argument(input.index()));
    }
    for (Use input : terminator.inputs()) {
      plan.addSource(input, op.result(input.index()));
    }
    return plan;
  }

  List<Edge> edges() {
    return edges;
  }

  /** Returns the edge that reads an operand of the op or of a terminator, if one does. */
  @Nullable Edge reading(Use source) {
    return bySource.get(source);
  }

  /** Returns the edge that a result or block argument is a target of, if it is one. */
  @Nullable Edge defining(Value target) {
    return byTarget.get(target);
  }

  private void addSource(Use source, Value target) {
    Edge edge = edgeTo(target);
    edge.sources.add(source);
    bySource.put(source, edge);
  }

  private Edge edgeTo(Value target) {
    Edge edge = byTarget.get(target);
    if (edge == null) {
      edge = new Edge(edges.size());
      edges.add(edge);
      addTarget(edge, target);
    }
    return edge;
  }

  private void addTarget(Edge edge, Value target) {
    edge.targets.add(target);
    byTarget.put(target, edge);
  }
}
