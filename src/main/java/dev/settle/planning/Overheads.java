package dev.settle.planning;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import java.util.Arrays;

/** Adds up the {@linkplain Link#overhead overheads} of the transfers that a placement needs. */
final class Overheads {
  private final Network network;
  private final int deviceCount;
  private final int[] producers;
  private final IntGraph readers;

  Overheads(TaskGraph graph, Network network, int deviceCount) {
    this.network = network;
    this.deviceCount = deviceCount;
    producers = graph.tensors.stream().mapToInt(Tensor::producer).toArray();
    EdgeList reads = new EdgeList(Math.max(producers.length, graph.tasks.size()));
    graph.edges.forEach(edge -> reads.add(edge.tensor().id(), edge.target()));
    readers = reads.toGraph();
  }

  static boolean existIn(Network network, int deviceCount) {
    for (int from = 0; from < deviceCount; from++) {
      for (int to = 0; to < deviceCount; to++) {
        if (from != to && network.between(from, to).overhead() > 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** A tensor is sent once to each other device that reads it. */
  void addTo(double[] times, int[] devices) {
    int[] lastReceived = new int[deviceCount];
    Arrays.fill(lastReceived, -1);
    for (int tensor = 0; tensor < producers.length; tensor++) {
      int from = devices[producers[tensor]];
      for (int i = readers.start(tensor); i < readers.end(tensor); i++) {
        int to = devices[readers.neighbour(i)];
        if (to != from && lastReceived[to] != tensor) {
          lastReceived[to] = tensor;
          times[producers[tensor]] += network.between(from, to).overhead();
        }
      }
    }
  }
}
