package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.Step;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.jit.deadness.Deadness;
import dev.settle.jit.deadness.GraphDeadness;
import dev.settle.jit.deadness.Predicate;
import java.util.ArrayList;
import java.util.List;

/** The deadness of one program, as a column of a {@link FactTable} with its reasons. */
final class DeadnessColumn {
  /** Each chain costs a search of the graph. */
  private static final int MOST_CHAINS = 12;

  private final GraphDeadness deadness;
  private final Analysis<?> analysis;

  /** Solves a program's deadness. */
  DeadnessColumn(OpGraph graph, Solver solver) {
    deadness = GraphDeadness.solve(graph, solver);
    analysis = deadness.asAnalysis();
  }

  /** Returns the analysis to put in a table. */
  Analysis<?> analysis() {
    return analysis;
  }

  List<Predicate> conditions(FactTable table, Value value) {
    return table.solution().isReachable(value) ? deadness.conditions(value) : List.of();
  }

  /** Explains a value's predicate, with a chain for each of its conditions. */
  Explanation explain(FactTable table, Value value) {
    boolean isReachable = table.solution().isReachable(value);
    List<Predicate> conditions = conditions(table, value);
    List<List<Step<String>>> chains = new ArrayList<>();
    for (Predicate condition : conditions.subList(0, Math.min(conditions.size(), MOST_CHAINS))) {
      chains.add(
          deadness.why(value, condition).stream()
              .map(step -> new Step<>(step.op(), step.value(), step.fact().toString()))
              .toList());
    }
    return new Explanation(
        Deadness.NAME,
        table.functionOf(value),
        value,
        table.column(analysis).apply(value),
        isReachable,
        List.of(),
        chains,
        conditions.size());
  }
}
