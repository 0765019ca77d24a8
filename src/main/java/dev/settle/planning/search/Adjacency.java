package dev.settle.planning.search;

import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/** The edges on one side of each task, packed into arrays for a simulation's inner loop. */
final class Adjacency {
  /** The edges of task t are those from {@code first[t]} up to {@code first[t + 1]}. */
  final int[] first;

  /** The task at the other end of each edge. */
  final int[] other;

  private final double[] bytes;
  private final Problem problem;

  Adjacency(Problem problem, IntFunction<List<Edge>> edgesOf, ToIntFunction<Edge> otherEnd) {
    this.problem = problem;
    first = new int[problem.taskCount() + 1];
    other = new int[problem.edges().size()];
    bytes = new double[other.length];
    int count = 0;
    for (int task = 0; task < problem.taskCount(); task++) {
      for (Edge edge : edgesOf.apply(task)) {
        other[count] = otherEnd.applyAsInt(edge);
        bytes[count++] = edge.tensor().bytes();
      }
      first[task + 1] = count;
    }
  }

  double transfer(int edge, int from, int to) {
    return from == to ? 0 : problem.link(from, to).time(bytes[edge]);
  }
}
