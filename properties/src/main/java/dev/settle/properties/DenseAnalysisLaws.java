package dev.settle.properties;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.graph.OpGraph;
import dev.settle.lattice.Lattice;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.DenseTrial;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;

/**
 * The laws of a dense analysis, with those of its lattice. A test class implements {@link
 * #analysis} alone. The laws on whole graphs are tried as those of {@link AnalysisLaws} are.
 *
 * @param <T> the type of a fact
 */
public interface DenseAnalysisLaws<T> extends LatticeLaws<T>, FixpointLaws<T> {
  /** Returns the analysis under test. */
  @Override
  DenseAnalysis<T> analysis();

  /** Is {@link TransferLaws#analysisOf} for a dense analysis. */
  @Override
  default DenseAnalysis<T> analysisOf(OpGraph graph) {
    return analysis();
  }

  @Override
  default Lattice<T> lattice() {
    return analysis().lattice();
  }

  /** Returns, by default, the facts that the analysis finds in a few of its programs. */
  @Override
  default Arbitrary<T> facts() {
    return Arbitraries.of(DenseTrial.sampleFacts(this::analysisOf, programs()));
  }

  /** Returns the graphs to try. By default they use memory, and have ops of unknown flow. */
  @Override
  default Programs programs() {
    return Programs.memory().withUnknownFlow();
  }

  @Law(value = "transfer functions are monotone and deterministic", tries = 50)
  default void transfersAreMonotone(@ForAll("anyProgram") Program program) {
    OpGraph graph = program.build();
    new DenseTrial<>(analysisOf(graph), graph).requireMonotone(program.inputs());
  }

  @Law(value = "every fact has an explanation, whose steps are reached", tries = 15)
  default void whyExplainsEveryFact(
      @ForAll("anyProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    new DenseTrial<>(analysisOf(graph), graph, configuration).requireExplained();
  }
}
