package dev.settle.properties;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.properties.trials.Evidence;
import dev.settle.properties.trials.GraphTrial;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import org.jgrapht.Graph;

/**
 * Checks an analysis on JGraphT graphs against what their vertices really do, besides all of {@link
 * GraphAnalysisLaws}. A run is a random walk that carries a state the way that facts travel, and
 * returns only to the call that it came from. For a backward analysis it goes against the edges, so
 * its state describes the rest of a run, such as the variables that are still to be read.
 *
 * @param <V> the type of a vertex
 * @param <E> the type of an edge
 * @param <T> the type of a fact
 * @param <S> the type of a run's state, which is immutable
 */
public interface GraphSoundnessLaws<V, E, T, S> extends GraphAnalysisLaws<V, E, T> {
  /**
   * Returns a state in which a run may enter a vertex from outside, or nothing if none starts
   * there.
   */
  Optional<S> start(Graph<V, E> graph, V vertex, Random random);

  /** Returns the state in which a run leaves a vertex. */
  S execute(V vertex, S state, Random random);

  /**
   * Returns the state at the far end of an edge, or nothing if a run cannot take it. By default any
   * edge can be taken, and carries the state that left the vertex.
   */
  default Optional<S> cross(Graph<V, E> graph, E edge, S entered, S left) {
    return Optional.of(left);
  }

  /** Returns whether {@code fact} allows a run to be in {@code state}. */
  boolean covers(T fact, S state);

  @Law(
      value = "the analysis is sound: each state of a run is covered by the fact there",
      tries = 200)
  default void factsCoverEveryRun(@ForAll("anyGraph") Graph<V, E> graph, @ForAll long seed) {
    Random random = new Random(seed);
    GraphAnalysis<V, E, T> analysis = analysis(graph);
    GraphSolution<V, T> solution = GraphTrial.anySolver(analysis, random).solve(graph, analysis);
    Evidence.WALK.needed();
    for (V vertex : graph.vertexSet()) {
      for (int run = 0; run < 3; run++) {
        start(graph, vertex, random)
            .ifPresent(
                state -> new Walk<>(this, graph, analysis, solution, random).from(vertex, state));
      }
    }
  }
}
