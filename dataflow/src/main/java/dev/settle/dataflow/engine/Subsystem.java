package dev.settle.dataflow.engine;

import dev.settle.dataflow.engine.Equations.Update;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.ChangeResult;
import java.util.List;

/** Some variables of a system, numbered from zero. The facts of all others are taken as given. */
public final class Subsystem extends EquationSystem {
  private final EquationSystem whole;
  private final int[] variables;
  private final IntGraph inputs;
  private final int[] inFlowOrder;

  /**
   * Picks variables, which must be listed analysis by analysis.
   *
   * @param inputs says which of them read each other, by their places in that list
   */
  public Subsystem(EquationSystem whole, int[] variables, IntGraph inputs) {
    super(List.of());
    this.whole = whole;
    this.variables = variables;
    this.inputs = inputs;
    this.inFlowOrder = new int[variables.length];
    int end = 0;
    while (end < variables.length) {
      int start = end;
      Equations<?> analysis = whole.analysis(variables[start]);
      while (end < variables.length && whole.analysis(variables[end]) == analysis) {
        end++;
      }
      for (int variable = start; variable < end; variable++) {
        inFlowOrder[variable] = analysis.runsBackward() ? end - 1 - (variable - start) : variable;
      }
    }
  }

  @Override
  public Equations<?> analysis(int variable) {
    return whole.analysis(variables[variable]);
  }

  @Override
  public int node(int variable) {
    return whole.node(variables[variable]);
  }

  @Override
  public Schedule schedule() {
    return Schedule.of(inputs, this);
  }

  @Override
  int inFlowOrder(int variable) {
    return inFlowOrder[variable];
  }

  @Override
  void initialize(Schedule schedule, int start, int end) {
    for (int position = start; position < end; position++) {
      int variable = schedule.variable(position);
      analysis(variable).initialize(node(variable));
    }
  }

  @Override
  ChangeResult visit(int variable, Update update) {
    return whole.visit(variables[variable], update);
  }
}
