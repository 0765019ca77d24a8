package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Op;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * Finds the nodes whose fact is just the join of their inputs, because the analysis applies {@link
 * Analysis#onlyAt} other ops. Visiting one needs neither its op nor a call of the transfer
 * function, and fetching ops from memory is most of what a solve costs.
 */
final class PassThroughNodes {
  private PassThroughNodes() {}

  /** Call this once reachability is solved. */
  static BitSet of(OpEquations<?> equations, Rules.OnlyAt onlyAt) {
    Terms terms = equations.terms();
    BitSet nodes = terms.withoutEdgeTerms();
    nodes.andNot(equations.index().control());
    IntConsumer exclude = nodes::clear;
    BitSet involved = involvedInstances(equations, onlyAt);
    for (int i = involved.nextSetBit(0); i >= 0; i = involved.nextSetBit(i + 1)) {
      terms.forEachOutput(i, exclude);
    }
    return nodes;
  }

  /** Returns the instances that concern the analysis, take part in a flow or are dead. */
  private static BitSet involvedInstances(OpEquations<?> equations, Rules.OnlyAt onlyAt) {
    Index index = equations.index();
    Reachability reach = equations.reach();
    OpInstances instances = index.instances();
    BitSet involved = instances.withFlow();
    for (Op op : onlyAt.candidates().apply(index.graph())) {
      try {
        if (onlyAt.test().test(op) && index.has(op)) {
          index.instances(op).forEach(involved::set);
        }
      } catch (RuntimeException | AssertionError failure) {
        throw Failures.thrownBy(equations.name(), op, failure);
      }
    }
    if (!reach.allOpen()) {
      for (int instance = 0; instance < instances.count(); instance++) {
        if (!reach.isOpen(instances.point(instance))) {
          involved.set(instance);
        }
      }
    }
    return involved;
  }
}
