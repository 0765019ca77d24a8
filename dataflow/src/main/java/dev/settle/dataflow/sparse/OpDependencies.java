package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Equations.Dependency;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Lists what the equations of a sparse analysis read of the analyses that share their fixpoint. */
final class OpDependencies {
  private OpDependencies() {}

  static List<Dependency> of(OpEquations<?> equations) {
    Terms terms = equations.terms();
    Reachability reach = equations.reach();
    List<Dependency> all = new ArrayList<>(List.of(new Dependency(equations, terms.inputs())));
    // Any other analysis is solved after reachability.
    if (reach.isSolvedWith(equations.analysis())) {
      all.add(new Dependency(reach, reach.pointsOfTerms(terms)));
      for (OpAnalysis<?> other : equations.analysesRead()) {
        if (other instanceof Analysis<?> sparse) {
          all.add(new Dependency(equations.read(sparse), readsOfValues(terms, equations.index())));
        }
      }
    }
    equations.watchers().forEach(watcher -> all.add(watcher.ofTransfers(terms)));
    all.addAll(equations.denseReads().dependencies(terms));
    if (equations.analysis().refinement().isPresent()) {
      for (PortWatcher watcher : equations.watchers()) {
        all.add(watcher.ofRefinements(equations.index(), terms));
      }
    }
    return all;
  }

  /** Is {@link #of} for one node after an edit, if no watcher or dense analysis is involved. */
  static IntList ofNode(OpEquations<?> equations, int node, EquationSystem system) {
    Reachability reach = equations.reach();
    IntList read = equations.terms().inputsOf(node);
    IntArrayList variables = variables(equations, read, system);
    if (reach.isSolvedWith(equations.analysis())) {
      IntArrayList points = new IntArrayList();
      reach.addPoints(equations.terms(), node, points);
      variables.addAll(variables(reach, points, system));
      for (Analysis<?> other : SparseProblem.sparse(equations.analysesRead())) {
        variables.addAll(variables(equations.read(other), read, system));
      }
    }
    return variables;
  }

  /** Returns the variables that say whether the value at a node arrives. */
  static IntList ofNode(Reachability reach, int node, EquationSystem system) {
    IntArrayList read = new IntArrayList();
    reach.addOwnInputs(node, read);
    return variables(reach, read, system);
  }

  private static IntArrayList variables(Equations<?> of, IntList nodes, EquationSystem system) {
    return nodes.collectInt(node -> system.variable(of, node), new IntArrayList());
  }

  /** Another analysis has no facts at the nodes of this one's control dependence. */
  private static IntGraph readsOfValues(Terms terms, Index index) {
    if (!terms.hasControl()) {
      return terms.inputs();
    }
    IntGraph plain = index.terms(Direction.FORWARD).inputs();
    return IntGraph.of(
        terms.size(),
        terms.size(),
        (node, row) -> row.addAll(node < plain.size() ? plain.neighbours(node) : new int[0]));
  }
}
