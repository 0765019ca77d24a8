package dev.settle.dataflow;

import dev.settle.graph.Op;
import java.util.BitSet;
import java.util.function.Predicate;

/**
 * Finds the nodes whose fact is just the join of their inputs, because the analysis applies {@link
 * Analysis#onlyAt} other ops. Visiting one needs neither its op nor a call of the transfer
 * function, and fetching ops from memory is most of what a solve costs.
 */
final class Bystanders {
  private Bystanders() {}

  /** Call this once reachability is solved. */
  static BitSet of(OpEquations<?> equations, Predicate<Op> concerns) {
    Terms terms = equations.terms;
    Sites sites = equations.index.sites;
    BitSet nodes = terms.withoutCrossings();
    nodes.andNot(equations.index.control);
    int site = 0;
    try {
      for (; site < sites.count(); site++) {
        if (concerns.test(sites.op(site)) || sites.hasFlow(site) || !equations.isOpenSite(site)) {
          terms.forEachOutput(site, nodes::clear);
        }
      }
    } catch (RuntimeException | AssertionError failure) {
      throw SolverException.failed(equations.name, sites.op(site), failure);
    }
    return nodes;
  }
}
