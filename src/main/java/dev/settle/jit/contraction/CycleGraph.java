package dev.settle.jit.contraction;

/**
 * An acyclic graph whose edges can be contracted unless that would close a cycle. Its ranks and the
 * order of its neighbour lists are those of TensorFlow's {@code GraphCycles}.
 */
final class CycleGraph {
  private final EdgeSet edges;
  private final TopologicalRanks ranks;
  private final DetourSearch detours;

  /** Makes a graph into which at most {@code mostEdges} edges will be inserted. */
  CycleGraph(int size, int mostEdges) {
    edges = new EdgeSet(size, mostEdges);
    ranks = new TopologicalRanks(edges, size);
    detours = new DetourSearch(edges, ranks, size);
  }

  /** Adds an edge if it is new. Returns false, and adds nothing, if it would close a cycle. */
  boolean insert(int from, int to) {
    boolean isAcyclic = ranks.order(from, to);
    if (isAcyclic) {
      edges.add(from, to);
    }
    return isAcyclic;
  }

  /** Returns whether contracting an edge would close a cycle. */
  boolean wouldCloseCycle(int from, int to) {
    return detours.exists(from, to);
  }

  /** Removes an edge and adds it again, as TensorFlow does when it fails to contract one. */
  void moveLast(int from, int to) {
    edges.remove(edges.find(from, to));
    edges.add(from, to);
  }

  /** Merges the ends of an edge that closes no cycle, and returns the one that survives. */
  int contract(int from, int to) {
    edges.remove(edges.find(from, to));
    int survivor = edges.degree(to) > edges.degree(from) ? to : from;
    int absorbed = survivor == to ? from : to;
    int[] successors = successors(absorbed);
    int[] predecessors = predecessors(absorbed);
    edges.isolate(absorbed);
    for (int successor : successors) {
      insert(survivor, successor);
    }
    for (int predecessor : predecessors) {
      insert(predecessor, survivor);
    }
    return survivor;
  }

  boolean hasEdge(int from, int to) {
    return edges.find(from, to) != EdgeSet.NONE;
  }

  /** Returns a path between an edge's ends through other vertices, or no vertices. */
  int[] detour(int from, int to) {
    return detours.find(from, to);
  }

  int[] successors(int vertex) {
    return edges.successors.copy(vertex);
  }

  int[] predecessors(int vertex) {
    return edges.predecessors.copy(vertex);
  }

  /** Returns the vertices by ascending rank. Those that were absorbed are still among them. */
  int[] verticesByRank() {
    return ranks.verticesByRank();
  }
}
