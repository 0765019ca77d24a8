package dev.settle.bench.solver;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;

/** The obvious solver: a stock graph, a HashMap and a FIFO seeded in flow order. */
final class JGraphTPeer extends Peer {
  private final Workload workload;
  private final Integer[] nodes;
  private final Graph<Integer, DefaultEdge> graph = new DirectedPseudograph<>(DefaultEdge.class);

  JGraphTPeer(Workload workload) {
    this.workload = workload;
    nodes = new Integer[workload.size()];
    for (int v = 0; v < nodes.length; v++) {
      nodes[v] = v;
      graph.addVertex(nodes[v]);
    }
    for (int e = 0; e < workload.src().length; e++) {
      graph.addEdge(nodes[workload.src()[e]], nodes[workload.dst()[e]]);
    }
  }

  @Override
  IntToLongFunction solve(boolean forward) {
    long[] own = workload.own(forward);
    Map<Integer, Long> facts = new HashMap<>(nodes.length * 2);
    ArrayDeque<Integer> queue = new ArrayDeque<>(nodes.length);
    for (int i = 0; i < nodes.length; i++) {
      queue.add(nodes[forward ? i : nodes.length - 1 - i]);
    }
    Set<Integer> queued = new HashSet<>(queue);
    while (!queue.isEmpty()) {
      Integer node = queue.poll();
      queued.remove(node);
      visits++;
      long bits = own[node];
      for (DefaultEdge e : forward ? graph.incomingEdgesOf(node) : graph.outgoingEdgesOf(node)) {
        bits |= facts.getOrDefault(forward ? graph.getEdgeSource(e) : graph.getEdgeTarget(e), 0L);
      }
      if (bits == facts.getOrDefault(node, 0L)) {
        continue;
      }
      facts.put(node, bits);
      for (DefaultEdge e : forward ? graph.outgoingEdgesOf(node) : graph.incomingEdgesOf(node)) {
        Integer next = forward ? graph.getEdgeTarget(e) : graph.getEdgeSource(e);
        if (queued.add(next)) {
          queue.add(next);
        }
      }
    }
    return v -> facts.getOrDefault(v, 0L);
  }
}
