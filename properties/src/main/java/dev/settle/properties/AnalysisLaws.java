package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.OpGraph;
import dev.settle.properties.generators.Program;
import dev.settle.properties.trials.AnalysisTrial;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.ExplanationTrial;
import dev.settle.properties.trials.MatchedCallsTrial;
import net.jqwik.api.ForAll;

/**
 * The laws of an analysis on whole graphs, with those of its lattice and its transfer functions. A
 * test class implements {@link #analysis} and {@link #facts}.
 *
 * <p>Each law is tried with and without context, and with and without the {@link #companions}. The
 * laws that widening may break excuse a graph on whose facts the widening is more than the join.
 *
 * @param <T> the type of a fact
 */
public interface AnalysisLaws<T> extends TransferLaws<T>, FixpointLaws<T> {
  @Override
  Analysis<T> analysis();

  @Override
  default Analysis<T> analysisOf(OpGraph graph) {
    return TransferLaws.super.analysisOf(graph);
  }

  @Law(value = "the answer is a fixpoint: no op or edge that is reached adds to it", tries = 30)
  default void answerIsAFixpoint(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new AnalysisTrial<>(analysisOf(graph), graph, configuration).requireFixpoint();
  }

  @Law(value = "the answer does not depend on the order of independent ops", tries = 30)
  default void opOrderDoesNotMatter(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new AnalysisTrial<>(analysisOf(graph), graph, configuration).requireSameInAnyOpOrder();
  }

  @Law(value = "after each of many edits to plain ops, update equals a fresh solve", tries = 20)
  default void updateFollowsPlainEdits(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration,
      @ForAll long seed) {
    OpGraph graph = program.build();
    new AnalysisTrial<>(analysis(), graph, configuration)
        .requireUpdatesToBeFresh(programs().plainEdits(graph, seed));
  }

  @Law(value = "every step of an explanation is a real edge", tries = 30)
  default void whyFollowsRealEdges(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new ExplanationTrial<>(analysisOf(graph), graph, configuration).requireRealEdges();
  }

  @Law(
      value = "with all contexts, a fact is that of the paths whose calls and returns match",
      tries = 40)
  default void callsAreMatched(@ForAll("anyProgram") Program program) {
    OpGraph graph = program.build();
    new MatchedCallsTrial<>(analysisOf(graph), graph).requireExact();
  }
}
