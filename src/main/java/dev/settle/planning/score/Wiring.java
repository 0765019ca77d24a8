package dev.settle.planning.score;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import java.util.Arrays;
import java.util.List;

/**
 * A problem's graph in flat arrays, which are several times quicker to walk than its objects. Edges
 * are numbered as {@link Problem#edges} lists them. Nothing here depends on a plan or ever changes.
 */
final class Wiring {
  // By edge.
  final int[] source;
  final int[] target;
  final int[] tensor;
  final double[] bytes;

  // By tensor.
  final double[] memory;

  // By task.
  final double[] size;
  final int[] inputCounts;
  final int[] firstOfGroup;

  final boolean tensorsTakeMemory;
  final int[] topologicalOrder;

  /** The edges out of each task. */
  final IntGraph outputs;

  /** The edges, with those of each tensor together and otherwise in order. */
  final int[] edgesByTensor;

  /** For each task, the tensor of each input and then of each output, if that takes memory. */
  final IntGraph uses;

  Wiring(Problem problem) {
    List<Edge> edges = problem.edges();
    source = new int[edges.size()];
    target = new int[edges.size()];
    tensor = new int[edges.size()];
    bytes = new double[edges.size()];
    memory = problem.tensors().stream().mapToDouble(Tensor::memory).toArray();
    tensorsTakeMemory = Arrays.stream(memory).anyMatch(size -> size > 0);
    topologicalOrder = problem.topologicalOrder();
    inputCounts = new int[problem.taskCount()];
    size = new double[problem.taskCount()];
    Arrays.setAll(size, task -> problem.task(task).size());
    firstOfGroup = firstOfGroup(problem);
    EdgeList bySource = new EdgeList(problem.taskCount());
    EdgeList byTensor = new EdgeList(memory.length);
    for (int number = 0; number < edges.size(); number++) {
      Edge edge = edges.get(number);
      source[number] = edge.source();
      target[number] = edge.target();
      tensor[number] = edge.tensor().id();
      bytes[number] = edge.tensor().bytes();
      inputCounts[edge.target()]++;
      bySource.add(edge.source(), number);
      byTensor.add(edge.tensor().id(), number);
    }
    outputs = bySource.toGraph();
    edgesByTensor = new int[edges.size()];
    Arrays.setAll(edgesByTensor, byTensor.toGraph()::neighbour);

    EdgeList byUser = new EdgeList(problem.taskCount());
    for (int[] users : List.of(target, source)) {
      for (int edge = 0; edge < edges.size(); edge++) {
        if (memory[tensor[edge]] > 0) {
          byUser.add(users[edge], tensor[edge]);
        }
      }
    }
    uses = byUser.toGraph();
  }

  private static int[] firstOfGroup(Problem problem) {
    int[] firstMember = new int[problem.groupCount()];
    for (int task = problem.taskCount() - 1; task >= 0; task--) {
      firstMember[problem.group(task)] = task;
    }
    int[] byTask = new int[problem.taskCount()];
    Arrays.setAll(byTask, task -> firstMember[problem.group(task)]);
    return byTask;
  }

  int edgeCount() {
    return source.length;
  }
}
