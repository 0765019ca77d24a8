package dev.settle.properties;

import dev.settle.dataflow.OpAnalysis;
import dev.settle.graph.OpGraph;
import dev.settle.properties.generators.Program;
import dev.settle.properties.trials.AnalysisTrial;
import dev.settle.properties.trials.Configuration;
import net.jqwik.api.ForAll;

/**
 * The laws of a solve that hold for sparse and dense analyses alike. A test class implements {@link
 * AnalysisLaws} or {@link DenseAnalysisLaws}, which include these.
 *
 * @param <T> the type of a fact
 */
public interface FixpointLaws<T> extends OnPrograms {
  /** Returns the analysis under test. */
  OpAnalysis<T> analysis();

  /** Returns the analysis to try on a graph. */
  OpAnalysis<T> analysisOf(OpGraph graph);

  @Law(value = "without widening, the answer is the least fixpoint", tries = 60)
  default void answerIsTheLeastFixpoint(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new AnalysisTrial<>(analysisOf(graph), graph, configuration).requireLeast();
  }

  @Law(value = "the answer does not depend on the order of visits", tries = 30)
  default void visitOrderDoesNotMatter(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new AnalysisTrial<>(analysisOf(graph), graph, configuration).requireSameInAnyVisitOrder();
  }

  @Law(value = "checked mode finds no fault, and gives the same answer", tries = 30)
  default void checkedModeAgrees(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new AnalysisTrial<>(analysisOf(graph), graph, configuration).requireSameWhenChecked();
  }

  @Law(value = "after an edit, update equals a fresh solve", tries = 60)
  default void updateEqualsAFreshSolve(
      @ForAll("anyEditedProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    Program.History history = program.history();
    new AnalysisTrial<>(analysis(), history.graph(), configuration)
        .requireUpdatesToBeFresh(history.edits());
  }
}
