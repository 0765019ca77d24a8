package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Analyses;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.jit.deadness.Deadness;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyses of values that were chosen by name, set up for one program. */
public final class Columns {
  private final List<Analysis<?>> analyses = new ArrayList<>();
  private @Nullable DeadnessColumn deadness;

  private Columns() {}

  /** Returns the names to choose from. */
  public static List<String> names() {
    return Stream.concat(Analyses.names().stream(), Stream.of(Deadness.NAME)).toList();
  }

  /** Sets up the analyses of some distinct {@link #names}. Deadness is solved at once. */
  public static Columns of(List<String> names, OpGraph graph, Solver solver) {
    Columns columns = new Columns();
    for (String name : names) {
      if (name.equals(Deadness.NAME)) {
        columns.deadness = new DeadnessColumn(graph, solver);
        columns.analyses.add(columns.deadness.analysis());
      } else {
        columns.analyses.add(Analyses.named(name).orElseThrow());
      }
    }
    return columns;
  }

  /** Returns the analyses to solve, in the order of their names. */
  public List<Analysis<?>> analyses() {
    return List.copyOf(analyses);
  }

  /** Returns whether the reasons of an analysis come from elsewhere than the solution. */
  boolean explainsItself(Analysis<?> analysis) {
    return deadness != null && analysis.equals(deadness.analysis());
  }

  /** Returns whether {@link #explain} has to search for a value's chains. */
  <T> boolean hasOrigin(FactTable table, Analysis<T> analysis, Value value) {
    if (deadness != null && explainsItself(analysis)) {
      return !deadness.conditions(table, value).isEmpty();
    }
    return !table.solution().get(analysis, value).equals(analysis.lattice().bottom());
  }

  /** Explains a value's fact in one column of a table. */
  public Explanation explain(FactTable table, Analysis<?> analysis, Value value) {
    if (deadness != null && explainsItself(analysis)) {
      return deadness.explain(table, value);
    }
    return Explanation.of(table, analysis, value);
  }
}
