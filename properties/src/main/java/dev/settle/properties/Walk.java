package dev.settle.properties;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.properties.trials.Evidence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;

/** One run of {@link GraphSoundnessLaws}, which holds each state against the fact at its place. */
final class Walk<V, E, T, S> {
  private static final int LONGEST = 60;

  private record Move<E, S>(E edge, S state) {}

  private final GraphSoundnessLaws<V, E, T, S> laws;
  private final Graph<V, E> graph;
  private final GraphAnalysis<V, E, T> analysis;
  private final GraphSolution<V, T> solution;
  private final Random random;
  private final boolean isForward;
  private final List<V> path = new ArrayList<>();
  private final Deque<Object> calls = new ArrayDeque<>();

  Walk(
      GraphSoundnessLaws<V, E, T, S> laws,
      Graph<V, E> graph,
      GraphAnalysis<V, E, T> analysis,
      GraphSolution<V, T> solution,
      Random random) {
    this.laws = laws;
    this.graph = graph;
    this.analysis = analysis;
    this.solution = solution;
    this.random = random;
    this.isForward = analysis.direction() == Direction.FORWARD;
  }

  void from(V start, S initial) {
    Evidence.WALK.met();
    V vertex = start;
    S entered = initial;
    while (path.size() < LONGEST) {
      path.add(vertex);
      requireCovered(vertex, isForward, entered);
      S left = laws.execute(vertex, entered, random);
      requireCovered(vertex, !isForward, left);
      List<Move<E, S>> moves = new ArrayList<>();
      for (E edge : isForward ? graph.outgoingEdgesOf(vertex) : graph.incomingEdgesOf(vertex)) {
        if (calls.isEmpty()
            || site(edge, false).filter(site -> !site.equals(calls.peek())).isEmpty()) {
          laws.cross(graph, edge, entered, left)
              .ifPresent(state -> moves.add(new Move<>(edge, state)));
        }
      }
      if (moves.isEmpty()) {
        return;
      }
      Move<E, S> move = moves.get(random.nextInt(moves.size()));
      site(move.edge(), true).ifPresent(calls::push);
      site(move.edge(), false).ifPresent(site -> calls.poll());
      vertex = Graphs.getOppositeVertex(graph, move.edge(), vertex);
      entered = move.state();
    }
  }

  /** Returns the site of an edge by which the walk enters a procedure, or else leaves one. */
  private Optional<Object> site(E edge, boolean enters) {
    EdgeRole role = analysis.roles().map(roles -> roles.apply(edge)).orElse(EdgeRole.LOCAL);
    if (role instanceof EdgeRole.Call call && enters == isForward) {
      return Optional.of(call.site());
    }
    return role instanceof EdgeRole.Return back && enters != isForward
        ? Optional.of(back.site())
        : Optional.empty();
  }

  private void requireCovered(V vertex, boolean isBefore, S state) {
    T fact = isBefore ? solution.before(vertex) : solution.after(vertex);
    Evidence.ofJudgement(analysis.lattice(), fact, other -> laws.covers(other, state));
    require(
        laws.covers(fact, state),
        () ->
            "On the path %s, the state %s %s is %s, but the fact there is %s."
                .formatted(path, isBefore ? "before" : "after", vertex, state, fact));
  }
}
