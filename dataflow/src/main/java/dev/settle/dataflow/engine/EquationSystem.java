package dev.settle.dataflow.engine;

import dev.settle.dataflow.engine.Equations.Dependency;
import dev.settle.dataflow.engine.Equations.Update;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.List;

/**
 * Analyses that are solved to one fixpoint, and may therefore read each other. A <em>variable</em>
 * is a pair of an analysis and one of its nodes. Variables are numbered analysis by analysis.
 */
public sealed class EquationSystem permits Subsystem {
  private final Equations<?>[] analyses;

  /** The first variable of each analysis, and then the number of variables. */
  private final int[] offsets;

  /** Puts analyses together. Each may have nodes and a direction of its own. */
  public EquationSystem(List<? extends Equations<?>> analyses) {
    this.analyses = analyses.toArray(new Equations<?>[0]);
    this.offsets = new int[analyses.size() + 1];
    for (int i = 0; i < analyses.size(); i++) {
      offsets[i + 1] = offsets[i] + analyses.get(i).size();
    }
  }

  public List<Equations<?>> analyses() {
    return List.of(analyses);
  }

  /** Returns the number of variables. */
  public int size() {
    return offsets[analyses.length];
  }

  /**
   * Gives a variable the fact of its equation, whatever it had, and returns whether that is new.
   */
  public ChangeResult recompute(int variable) {
    Failures.throwIfInterrupted();
    return visit(variable, Update.RECOMPUTE);
  }

  /** Returns the variable for a node of one of the analyses. */
  public int variable(Equations<?> analysis, int node) {
    int part = 0;
    while (analyses[part] != analysis) {
      part++;
    }
    return offsets[part] + node;
  }

  /** Returns the analysis that a variable belongs to. */
  public Equations<?> analysis(int variable) {
    return analyses[part(variable)];
  }

  /** Returns a variable's node in its analysis. */
  public int node(int variable) {
    return variable - offsets[part(variable)];
  }

  private int part(int variable) {
    int part = 0;
    while (variable >= offsets[part + 1]) {
      part++;
    }
    return part;
  }

  /** Finds the order of visits. It serves any system that has the same dependencies. */
  public Schedule schedule() {
    return Schedule.of(inputs(), this);
  }

  /** Returns, for each variable, those that it reads. */
  private IntGraph inputs() {
    List<List<Dependency>> declared = new ArrayList<>();
    for (Equations<?> analysis : analyses) {
      declared.add(analysis.dependencies());
    }
    if (analyses.length == 1 && declared.get(0).size() == 1) {
      return declared.get(0).get(0).inputs();
    }
    IntGraph.Builder merged = new IntGraph.Builder(offsets[analyses.length]);
    for (int part = 0; part < analyses.length; part++) {
      for (Dependency dependency : declared.get(part)) {
        reserveInputs(part, dependency.inputs(), merged);
      }
    }
    merged.open();
    for (int part = 0; part < analyses.length; part++) {
      for (Dependency dependency : declared.get(part)) {
        addInputs(part, dependency, merged);
      }
    }
    return merged.build();
  }

  private void reserveInputs(int part, IntGraph inputs, IntGraph.Builder merged) {
    for (int node = 0; node < offsets[part + 1] - offsets[part]; node++) {
      merged.reserve(offsets[part] + node, inputs.end(node) - inputs.start(node));
    }
  }

  private void addInputs(int part, Dependency dependency, IntGraph.Builder merged) {
    IntGraph inputs = dependency.inputs();
    int firstRead = variable(dependency.source(), 0);
    for (int node = 0; node < offsets[part + 1] - offsets[part]; node++) {
      for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
        merged.add(offsets[part] + node, firstRead + inputs.neighbour(edge));
      }
    }
  }

  /** Turns round the variables of each backward analysis. Doing so twice changes nothing. */
  int inFlowOrder(int variable) {
    int part = part(variable);
    int last = offsets[part + 1] - 1;
    return analyses[part].runsBackward() ? last - (variable - offsets[part]) : variable;
  }

  boolean isJoinNode(int variable) {
    return analysis(variable).isJoinNode(node(variable));
  }

  boolean isSigma(int variable) {
    return analysis(variable).isSigma(node(variable));
  }

  boolean mergesPaths(int variable) {
    return analysis(variable).mergesPaths(node(variable));
  }

  /** Gives first facts to the variables at some positions of a schedule. */
  void initialize(Schedule schedule, int start, int end) {
    // Most solves are of one analysis, whose variables need no decoding.
    if (analyses.length == 1) {
      analyses[0].initialize(schedule.order(), start, end);
      return;
    }
    for (int position = start; position < end; position++) {
      int variable = schedule.variable(position);
      int part = part(variable);
      analyses[part].initialize(variable - offsets[part]);
    }
  }

  ChangeResult visit(int variable, Update update) {
    int part = part(variable);
    return analyses[part].visit(variable - offsets[part], update);
  }
}
