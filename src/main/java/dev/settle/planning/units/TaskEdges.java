package dev.settle.planning.units;

import dev.settle.graph.algo.IntGraph;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;

/** The edges on one side of each task, with their sizes, packed for a simulation's inner loop. */
public final class TaskEdges {
  /** For each task, the task at the other end of each of its edges, in the problem's order. */
  public final IntGraph graph;

  private final double[] bytes;
  private final Problem problem;

  private TaskEdges(
      Problem problem, IntFunction<List<Edge>> edgesOf, ToIntFunction<Edge> otherEnd) {
    this.problem = problem;
    int edgeCount = problem.edges().size();
    DoubleArrayList sizes = new DoubleArrayList(edgeCount);
    IntGraph.Rows rows =
        (task, others) -> {
          for (Edge edge : edgesOf.apply(task)) {
            others.add(otherEnd.applyAsInt(edge));
            sizes.add(edge.tensor().bytes());
          }
        };
    graph = IntGraph.of(problem.taskCount(), edgeCount, rows);
    bytes = sizes.toArray();
  }

  /** Returns the edges into each task. */
  public static TaskEdges inputs(Problem problem) {
    return new TaskEdges(problem, problem::inputs, Edge::source);
  }

  /** Returns the edges out of each task. */
  public static TaskEdges outputs(Problem problem) {
    return new TaskEdges(problem, problem::outputs, Edge::target);
  }

  /** Returns the time that an edge of {@link #graph} takes from one device to another. */
  public double transfer(int edge, int from, int to) {
    return from == to ? 0 : problem.link(from, to).time(bytes[edge]);
  }
}
