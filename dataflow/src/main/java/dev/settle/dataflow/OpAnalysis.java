package dev.settle.dataflow;

import dev.settle.graph.OpGraph;
import dev.settle.lattice.Lattice;
import java.util.List;

/**
 * Any analysis of op graphs: what {@link Solver#solve(OpGraph, OpAnalysis...)} takes, and what
 * {@link Analysis#reading(OpAnalysis)} names. Analyses are told apart by identity.
 *
 * @param <T> the type of a fact
 */
public sealed interface OpAnalysis<T> permits Analysis, DenseAnalysis {
  /** Returns the name that messages use. */
  String name();

  /** Returns the way in which facts travel. */
  Direction direction();

  /** Returns the lattice of facts. */
  Lattice<T> lattice();

  /** Returns the analyses whose facts this one may read. They may read it in turn. */
  List<OpAnalysis<?>> reads();

  /** Returns a fact about {@code graph} as text. */
  String print(OpGraph graph, T fact);
}
