package dev.settle.dataflow.vertex;

import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.dataflow.checked.MonotonicityCheck;
import dev.settle.dataflow.engine.Equations;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Gives the engine the {@link VertexTerms} of one analysis: a node's fact is their join. */
final class VertexEquations<V, E, T> extends Equations<T> {
  /** Adds to a list the nodes that one term reads. */
  private interface TermInputs {
    void add(int term, IntArrayList to);
  }

  final VertexTerms<V, E, T> terms;
  private final IntGraph byNode;
  private final List<VertexEquations<V, E, ?>> stage;
  private final IntFunction<T> facts = this::get;
  private final @Nullable MonotonicityCheck<T> monotonicity;
  private final @Nullable JoinCheck<T> joinLaws;

  /** Makes a member of {@code stage}, which must be complete before the engine starts. */
  VertexEquations(
      VertexTerms<V, E, T> terms, List<VertexEquations<V, E, ?>> stage, boolean checked) {
    super(terms.analysis.name(), terms.lattice, terms.nodeCount());
    this.terms = terms;
    this.byNode = terms.byNode();
    this.stage = stage;
    monotonicity = checked ? new MonotonicityCheck<>(name(), lattice(), Object::toString) : null;
    joinLaws = checked ? new JoinCheck<>(name(), lattice(), Object::toString) : null;
    terms.keepFactsIn(facts);
  }

  @Override
  protected List<Dependency> dependencies() {
    List<Dependency> all = new ArrayList<>();
    all.add(dependency(this, terms::addInputs));
    for (VertexEquations<V, E, ?> other : stage) {
      if (terms.analysis.reads().contains(other.terms.analysis)) {
        all.add(dependency(other, (term, to) -> addInputsFrom(other.terms, term, to)));
      }
    }
    return all;
  }

  private Dependency dependency(Equations<?> source, TermInputs inputs) {
    IntGraph.Rows rows =
        (node, to) -> {
          for (int i = byNode.start(node); i < byNode.end(node); i++) {
            inputs.add(byNode.neighbour(i), to);
          }
        };
    return new Dependency(source, IntGraph.of(size(), terms.inputCount(), rows));
  }

  private void addInputsFrom(VertexTerms<V, E, ?> other, int term, IntArrayList to) {
    if (!terms.isBoundary(term)) {
      to.addAll(terms.counterparts(other, terms.home(term)));
      to.addAll(terms.counterparts(other, terms.home(term) ^ 1));
    }
  }

  @Override
  protected boolean runsBackward() {
    return !terms.isForward();
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    ChangeResult result = ChangeResult.NO_CHANGE;
    for (int i = byNode.start(node); i < byNode.end(node); i++) {
      int term = byNode.neighbour(i);
      T fact = terms.apply(term, facts);
      check(term, cell.get(), fact);
      result = result.or(cell.join(fact));
    }
    return result;
  }

  private void check(int term, T soFar, T fact) {
    if (monotonicity != null && !terms.isBoundary(term)) {
      IntArrayList inputs = IntArrayList.newListWith(terms.inputs(term));
      monotonicity.observe(
          term,
          terms.place(term),
          Arrays.stream(inputs.toArray()).mapToObj(facts).toList(),
          given -> terms.apply(term, node -> given.get(inputs.indexOf(node))));
    }
    if (joinLaws != null) {
      joinLaws.observe(soFar, fact);
    }
  }

  /** Makes checked mode forget the answers so far, because the functions may have changed. */
  void forgetAnswers() {
    if (monotonicity != null) {
      monotonicity.forget();
    }
  }

  @Override
  protected String describe(int node) {
    return terms.describe(node);
  }
}
