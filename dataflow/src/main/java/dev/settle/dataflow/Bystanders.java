package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * Finds the nodes whose fact is just the join of their inputs, because the analysis applies {@link
 * Analysis#onlyAt} other ops. Visiting one needs neither its op nor a call of the transfer
 * function, and fetching ops from memory is most of what a solve costs.
 */
final class Bystanders {
  /** The arguments of {@link Analysis#onlyAt(Predicate, Function)}. */
  record Concerns(Predicate<Op> test, Function<OpGraph, List<Op>> candidates) {}

  private Bystanders() {}

  /** Call this once reachability is solved. */
  static BitSet of(OpEquations<?> equations, Concerns concerns) {
    BitSet nodes = equations.terms.withoutCrossings();
    nodes.andNot(equations.index.control);
    IntConsumer exclude = nodes::clear;
    BitSet sites = involvedSites(equations, concerns);
    for (int site = sites.nextSetBit(0); site >= 0; site = sites.nextSetBit(site + 1)) {
      equations.terms.forEachOutput(site, exclude);
    }
    return nodes;
  }

  /** Returns the sites that concern the analysis, take part in a flow or are dead. */
  private static BitSet involvedSites(OpEquations<?> equations, Concerns concerns) {
    Index index = equations.index;
    BitSet sites = index.sites.withFlow();
    for (Op op : concerns.candidates().apply(index.graph)) {
      try {
        if (concerns.test().test(op) && index.has(op)) {
          index.sites(op).forEach(sites::set);
        }
      } catch (RuntimeException | AssertionError failure) {
        throw SolverException.failed(equations.name, op, failure);
      }
    }
    if (!equations.reach.allOpen()) {
      for (int site = 0; site < index.sites.count(); site++) {
        if (!equations.reach.isOpen(index.sites.gate(site))) {
          sites.set(site);
        }
      }
    }
    return sites;
  }
}
