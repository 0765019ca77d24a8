package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;

/**
 * What the functions of an analysis see of some facts, from the place in a graph where they run.
 */
public final class Reads {
  private final ConstraintSystem system;
  final Facts facts;

  /** Prepares to read {@code facts} in the graph of {@code system}. */
  public Reads(ConstraintSystem system, Facts facts) {
    this.system = system;
    this.facts = facts;
  }

  /** Returns the fact of a value under the guards that hold at an op. */
  <T> T at(Op user, Analysis<T> analysis, InContext<Value> value) {
    return (analysis.refinement().isEmpty() ? facts : guardedAt(user)).get(analysis, value);
  }

  /** Returns the fact of a value that an edge carries, under the edge's own guard too. */
  <T> T along(GuardedEdge edge, Analysis<T> analysis, InContext<Value> value) {
    Op from = edge.from.item();
    // What a call tests of its own operands says nothing of the values that its callee returns.
    if (analysis.refinement().isPresent()
        && edge.guard instanceof Guard.Test test
        && !(from.isReturn() && edge.tester().equals(edge.owner))) {
      return new GuardedFacts(guardedAt(from), Condition.of(test)).carried(analysis, value);
    }
    return at(from, analysis, value);
  }

  private Facts guardedAt(Op op) {
    Facts narrowed = facts;
    for (Condition condition : system.guards().at(op)) {
      narrowed = new GuardedFacts(narrowed, condition);
    }
    return narrowed;
  }
}
