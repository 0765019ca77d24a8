package dev.settle.jit.contraction;

import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.BitSet;
import java.util.Optional;

/**
 * Builds the {@link CycleGraph} of a body. Seen from outside, a loop is one vertex, and its inside
 * is cut off. The vertices are a source, a sink, the nodes in their order, and then the loops.
 */
final class LoopCollapse {
  private static final int SOURCE = 0;
  private static final int SINK = 1;
  private static final int FIRST_NODE = 2;

  private final JitGraph graph;
  private final Frames frames;
  private final BitSet nextIterations;
  private final CycleGraph cycles;

  /** The vertex of each frame, or {@link #SOURCE} before its first use. */
  private final int[] frameVertices;

  private int loopCount;

  LoopCollapse(JitGraph graph) {
    this.graph = graph;
    frames = new Frames(graph);
    nextIterations = graph.select(NodeKind::isNextIteration);
    frameVertices = new int[frames.count()];
    cycles = new CycleGraph(vertexCount(), graph.edges().edgeCount() + graph.size() + 1);
  }

  static int vertexOf(int node) {
    return node + FIRST_NODE;
  }

  int vertexCount() {
    return vertexOf(graph.size()) + frames.count();
  }

  CycleGraph cycles() {
    return cycles;
  }

  /** Inserts all edges, and returns what stops the pass, if anything does. */
  Optional<AbortReason> insertEdges() {
    Optional<AbortReason> mismatch = frames.firstMismatch();
    if (mismatch.isPresent()) {
      return mismatch;
    }
    WorkGraph edges = graph.edges();
    cycles.insert(SOURCE, SINK);
    for (int edge = 0; edge < edges.edgeCount(); edge++) {
      int from = edges.source(edge);
      int to = edges.target(edge);
      if (to != WorkGraph.SINK && !insert(from, to)) {
        return Optional.of(new AbortReason.LoopCycle(from, to));
      }
    }
    for (int node = 0; node < graph.size(); node++) {
      if (edges.firstIn(node) == WorkGraph.END) {
        cycles.insert(SOURCE, entrance(node));
      }
      if (hasNoConsumer(graph, node) && !nextIterations.get(node)) {
        cycles.insert(exit(node), SINK);
      }
    }
    return Optional.empty();
  }

  static boolean hasNoConsumer(JitGraph graph, int node) {
    return graph.edges().target(graph.edges().firstOut(node)) == WorkGraph.SINK;
  }

  private boolean insert(int from, int to) {
    // The destination first, since that decides how loops are numbered.
    int target = entrance(to);
    boolean isBackEdge = !frames.isEnter(to) && nextIterations.get(from);
    return isBackEdge || cycles.insert(exit(from), target);
  }

  /** Returns the vertex that the edges into a node go to. */
  int entrance(int node) {
    return frames.isEnter(node) ? loopVertex(node) : vertexOf(node);
  }

  /** Returns the vertex that the edges out of a node come from. */
  int exit(int node) {
    return frames.isExit(node) ? loopVertex(node) : vertexOf(node);
  }

  private int loopVertex(int node) {
    int frame = frames.of(node);
    if (frameVertices[frame] == SOURCE) {
      frameVertices[frame] = vertexOf(graph.size()) + loopCount++;
    }
    return frameVertices[frame];
  }
}
