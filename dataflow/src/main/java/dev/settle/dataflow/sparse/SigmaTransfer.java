package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.GuardInputs;
import dev.settle.dataflow.Refinement;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Runs an analysis's {@link Refinement} at a sigma node.
 *
 * @param <T> the type of a fact
 */
public final class SigmaTransfer<T> {
  private final OpEquations<T> equations;
  private final InstanceInputs<T> others;

  SigmaTransfer(OpEquations<T> equations, InstanceInputs<T> others) {
    this.equations = equations;
    this.others = others;
  }

  /**
   * Returns the facts that a sigma node reads: that of its value, and then those of the sources.
   */
  public List<T> inputs(EdgeTerm.Sigma sigma) {
    List<T> facts = new ArrayList<>(1 + sigma.sourceNodes().size());
    facts.add(equations.get(sigma.from()));
    sigma.sourceNodes().forEach(source -> facts.add(equations.get(source)));
    return facts;
  }

  /** Returns whether a sigma node has the fact that its value has outside the guard. */
  public boolean onlyCopies(int node) {
    return equations.get(node).equals(equations.get(equations.terms().sigma(node).from()));
  }

  /** Returns the fact of a sigma node. An analysis that does not refine only copies it. */
  T apply(EdgeTerm.Sigma sigma) {
    return equations.analysis().refinement().isEmpty()
        ? equations.get(sigma.from())
        : apply(sigma, inputs(sigma));
  }

  /** Returns the fact that a sigma node would have, given any {@link #inputs}. */
  public T apply(EdgeTerm.Sigma sigma, List<T> inputs) {
    Refinement<T> refinement =
        equations.analysis().refinement().orElse((value, fact, guard) -> fact);
    try {
      return sigma
          .condition()
          .narrow(
              inputs.get(0),
              (fact, test) ->
                  Objects.requireNonNull(
                      refinement.apply(sigma.value(), fact, new View(sigma, test, inputs)),
                      "a fact cannot be null"),
              equations::join);
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      throw Failures.thrownBy(equations.name(), sigma.op(), failure);
    }
  }

  private final class View implements GuardInputs<T> {
    private final EdgeTerm.Sigma sigma;
    private final Guard.Test test;
    private final List<T> inputs;

    View(EdgeTerm.Sigma sigma, Guard.Test test, List<T> inputs) {
      this.sigma = sigma;
      this.test = test;
      this.inputs = inputs;
    }

    @Override
    public Guard.Test test() {
      return test;
    }

    @Override
    public T get(Value source) {
      int position = positionOf(source);
      return position < 0 ? equations.lattice().top() : inputs.get(1 + position);
    }

    @Override
    public <U> U get(Analysis<U> other, Value source) {
      OpEquations<U> read = others.read(other);
      int position = positionOf(source);
      return position < 0
          ? read.lattice().top()
          : read.get(read.holder(sigma.sourceNodes().get(position)));
    }

    @Override
    public Optional<Op> definingOp(Value source) {
      return positionOf(source) < 0 ? Optional.empty() : source.definingOp();
    }

    private int positionOf(Value source) {
      return sigma.condition().sources().indexOf(source);
    }
  }
}
