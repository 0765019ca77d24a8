package dev.settle.planning.units;

import dev.settle.planning.Edge;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Units with an acyclic graph of <em>ordering edges</em>, along which a pipeline's stages follow
 * one another. Under the load objectives, a training graph is folded so that the backward pass runs
 * down the line in reverse. Under the others, every edge is an ordering edge.
 */
public final class Pipeline {
  /** The units. */
  public final Units units;

  /** The ordering edges out of each unit. */
  public final int[][] successors;

  /** The ordering edges into each unit. */
  public final int[][] predecessors;

  private Pipeline(Units units) {
    this.units = units;
    successors = orderingEdges(units);
    predecessors = Lists.invert(successors, units.count);
  }

  /** Merges each group, and then each cycle of ordering edges. */
  public static Pipeline of(Problem problem) {
    Units groups = Units.of(problem);
    int[][] edges = orderingEdges(groups);
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    IntStream.range(0, groups.count).forEach(graph::addVertex);
    for (int from = 0; from < groups.count; from++) {
      for (int to : edges[from]) {
        graph.addEdge(from, to);
      }
    }
    int[] component = new int[groups.count];
    for (Set<Integer> cycle :
        new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets()) {
      int label = cycle.iterator().next();
      cycle.forEach(group -> component[group] = label);
    }
    return new Pipeline(new Units(problem, task -> component[groups.unitOf[task]]));
  }

  /** Returns this pipeline after {@link Leaves#merge}. */
  public Pipeline withLeavesMerged(boolean evenWithSize) {
    return new Pipeline(Leaves.merge(units, evenWithSize));
  }

  private static int[][] orderingEdges(Units units) {
    Problem problem = units.problem;
    boolean folded =
        problem.objective() == Objective.MAX_LOAD
            || problem.objective() == Objective.MAX_LOAD_ORDERED;
    if (!folded) {
      return units.successors();
    }
    boolean[] hasForwardTask = new boolean[problem.groupCount()];
    for (int task = 0; task < problem.taskCount(); task++) {
      hasForwardTask[problem.group(task)] |= !problem.task(task).backward();
    }
    Lists edges = new Lists(units.count);
    for (Edge edge : problem.edges()) {
      int from = units.unitOf[edge.source()];
      int to = units.unitOf[edge.target()];
      boolean backward = problem.task(edge.source()).backward();
      if (from != to && backward == problem.task(edge.target()).backward()) {
        if (!backward) {
          edges.add(from, to);
        } else if (!hasForwardTask[problem.group(edge.source())]
            || !hasForwardTask[problem.group(edge.target())]) {
          edges.add(to, from);
        }
      }
    }
    return edges.build();
  }
}
