package dev.settle.planning.units;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.StrongComponents;
import dev.settle.planning.Edge;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import java.util.function.IntUnaryOperator;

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
    predecessors = EdgeList.reversed(successors, units.count).toSortedRows();
  }

  /** Merges each group, and then each cycle of ordering edges. */
  public static Pipeline of(Problem problem) {
    Units groups = Units.of(problem);
    IntGraph edges = IntGraph.of(orderingEdges(groups));
    int[] component = new StrongComponents(edges, IntUnaryOperator.identity()).labels();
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
    EdgeList edges = new EdgeList(units.count);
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
    return edges.toSortedRows();
  }
}
