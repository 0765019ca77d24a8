package dev.settle.dataflow.numbered;

import dev.settle.dataflow.NumberedAnalysis;
import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.dataflow.checked.MonotonicityCheck;
import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Gives the engine the equations of a {@link NumberedAnalysis} as they are. */
public final class NumberedEquations<T> extends Equations<T> {
  private final NumberedAnalysis<T> analysis;
  private final IntGraph inputs;
  private final IntFunction<T> facts = this::get;
  private final @Nullable MonotonicityCheck<T> monotonicity;
  private final @Nullable JoinCheck<T> joinLaws;

  private NumberedEquations(NumberedAnalysis<T> analysis, boolean checked) {
    super(analysis.name(), analysis.lattice(), analysis.size());
    this.analysis = analysis;
    inputs = IntGraph.of(size(), 2 * size(), (node, row) -> analysis.inputs(node, row::add));
    monotonicity = checked ? new MonotonicityCheck<>(name(), lattice(), Object::toString) : null;
    joinLaws = checked ? new JoinCheck<>(name(), lattice(), Object::toString) : null;
  }

  /** Solves an analysis, and returns the fact of each node. */
  public static <T> IntFunction<T> solve(NumberedAnalysis<T> analysis, Options options) {
    NumberedEquations<T> equations = new NumberedEquations<>(analysis, options.checked());
    EquationSystem system = new EquationSystem(List.of(equations));
    new Fixpoint(system, system.schedule(), options).solve();
    return equations.facts;
  }

  @Override
  protected List<Dependency> dependencies() {
    return List.of(new Dependency(this, inputs));
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    T fact = analysis.transfer(node, facts);
    if (monotonicity != null) {
      IntArrayList read = IntArrayList.newListWith(inputs.neighbours(node));
      monotonicity.observe(
          node,
          describe(node),
          Arrays.stream(read.toArray()).mapToObj(facts).toList(),
          given -> analysis.transfer(node, input -> given.get(read.indexOf(input))));
    }
    if (joinLaws != null) {
      joinLaws.observe(cell.get(), fact);
    }
    return cell.join(fact);
  }

  @Override
  protected String describe(int node) {
    return analysis.describe(node);
  }
}
