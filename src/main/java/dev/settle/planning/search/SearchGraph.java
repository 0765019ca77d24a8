package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Dice;
import dev.settle.planning.Edge;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Leaves;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** What all the chains of one search read and none changes: the units and how they are joined. */
final class SearchGraph {
  final Problem problem;
  final Units units;
  final Hypergraph hypergraph;

  /** The units with which each shares an edge: first those before it, then those after it. */
  final int[][] neighbours;

  /** How many of a unit's neighbours are before it. */
  final int[] inDegree;

  /** For each neighbour, the bytes that pass between it and the unit. */
  final double[][] traffic;

  /** The ordering edges, under the objective that has them. */
  final Optional<Pipeline> pipeline;

  final int[] kindOf;
  final double[] capacity;

  SearchGraph(Problem problem) {
    this.problem = problem;
    kindOf = IntStream.range(0, problem.deviceCount()).map(problem::kind).toArray();
    capacity =
        IntStream.range(0, kindOf.length).mapToDouble(d -> problem.device(d).memory()).toArray();
    boolean roomy = isRoomy(problem);
    boolean ordered = problem.objective() == Objective.MAX_LOAD_ORDERED;
    pipeline =
        ordered ? Optional.of(Pipeline.of(problem).withLeavesMerged(roomy)) : Optional.empty();
    units =
        switch (problem.objective()) {
          case MAX_LOAD_ORDERED -> pipeline.orElseThrow().units;
          case MAX_LOAD, LATENCY -> Leaves.merge(Units.of(problem), roomy);
          case MAKESPAN -> Units.of(problem);
        };
    hypergraph = new Hypergraph(units);

    int[][] after = units.successors();
    int[][] before = EdgeList.reversed(after, units.count).toSortedRows();
    neighbours = new int[units.count][];
    inDegree = new int[units.count];
    traffic = new double[units.count][];
    for (int unit = 0; unit < units.count; unit++) {
      inDegree[unit] = before[unit].length;
      neighbours[unit] =
          IntStream.concat(Arrays.stream(before[unit]), Arrays.stream(after[unit])).toArray();
      traffic[unit] = new double[neighbours[unit].length];
    }
    for (Edge edge : problem.edges()) {
      int from = units.unitOf[edge.source()];
      int to = units.unitOf[edge.target()];
      if (from != to) {
        traffic[from][inDegree[from] + Arrays.binarySearch(after[from], to)] +=
            edge.tensor().bytes();
        traffic[to][Arrays.binarySearch(before[to], from)] += edge.tensor().bytes();
      }
    }
  }

  /** Returns whether memory is so ample that a weight may as well stay with its reader. */
  private static boolean isRoomy(Problem problem) {
    double total =
        IntStream.range(0, problem.taskCount()).mapToDouble(t -> problem.task(t).size()).sum();
    double smallest = POSITIVE_INFINITY;
    for (int device = 0; device < problem.deviceCount(); device++) {
      smallest = Math.min(smallest, problem.device(device).memory());
    }
    int shares =
        problem.objective() == Objective.LATENCY ? 1 : Math.max(1, problem.deviceCount() / 3);
    return total <= smallest * shares;
  }

  /** Starts a chain. Its {@code grain} is 1 for a coarse search, and less for a fine one. */
  State stateOf(Plan plan, double grain, Dice dice) {
    return switch (problem.objective()) {
      case MAX_LOAD -> new LoadState(this, plan, grain);
      case MAX_LOAD_ORDERED -> new OrderedState(this, plan, grain, dice);
      case LATENCY -> new LatencyState(this, plan);
      case MAKESPAN ->
          problem.followsOrder() ? new ScheduleState(this, plan) : new DispatchState(this, plan);
    };
  }
}
