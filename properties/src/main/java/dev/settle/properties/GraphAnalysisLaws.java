package dev.settle.properties;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.Solver;
import dev.settle.properties.generators.Digraphs;
import dev.settle.properties.trials.GraphTrial;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import org.jgrapht.Graph;

/**
 * The laws of an analysis on plain JGraphT graphs, with those of its lattice. {@link Digraphs}
 * makes the graphs.
 *
 * @param <V> the type of a vertex
 * @param <E> the type of an edge
 * @param <T> the type of a fact
 */
public interface GraphAnalysisLaws<V, E, T> extends LatticeLaws<T> {
  /** Returns the analysis under test, as it applies to one graph. */
  GraphAnalysis<V, E, T> analysis(Graph<V, E> graph);

  /** Returns the directed graphs to try. */
  Arbitrary<Graph<V, E>> graphs();

  /** Returns the graphs that the laws are tried on. */
  @Provide
  default Arbitrary<Graph<V, E>> anyGraph() {
    return graphs();
  }

  @Law(value = "transfer functions are monotone and deterministic", tries = 100)
  default void transfersAreMonotone(
      @ForAll("anyGraph") Graph<V, E> graph, @ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    new GraphTrial<>(graph, analysis(graph)).requireMonotone(a, b);
  }

  @Law(value = "the answer is a fixpoint and, without widening, the least one", tries = 100)
  default void answerIsTheLeastFixpoint(@ForAll("anyGraph") Graph<V, E> graph) {
    new GraphTrial<>(graph, analysis(graph)).requireRight(new Solver());
  }

  @Law(value = "the answer does not depend on the order of visits, or on checked mode", tries = 100)
  default void visitOrderDoesNotMatter(@ForAll("anyGraph") Graph<V, E> graph, @ForAll long seed) {
    new GraphTrial<>(graph, analysis(graph)).requireRight(new Solver().shuffled(seed).checked());
  }

  @Law(value = "with context, a fact returns only to the call that it came from", tries = 50)
  default void callsAreMatched(@ForAll("anyGraph") Graph<V, E> graph) {
    new GraphTrial<>(graph, analysis(graph)).requireMatchedCalls();
  }

  @Law(value = "after an edit, update equals a fresh solve", tries = 50)
  default void updateEqualsAFreshSolve(@ForAll("anyGraph") Graph<V, E> graph, @ForAll long seed) {
    new GraphTrial<>(graph, analysis(graph)).requireUpdatesToBeFresh(new Random(seed));
  }

  @Law(value = "every step of an explanation is a real edge", tries = 50)
  default void whyFollowsRealEdges(@ForAll("anyGraph") Graph<V, E> graph, @ForAll long seed) {
    new GraphTrial<>(graph, analysis(graph)).requireRealEdges(new Random(seed));
  }
}
