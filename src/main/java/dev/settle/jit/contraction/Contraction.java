package dev.settle.jit.contraction;

import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Node;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.DataType;

/** Sweeps over the cycle graph, from its last vertex to its first, and merges along its edges. */
public final class Contraction {
  private static final Set<String> SHAPE_OPS = Set.of("Shape", "Rank", "Size");
  private static final Set<String> INCREMENTS =
      Set.of("AssignAddVariableOp", "AssignSubVariableOp");

  /** The edges that a sweep tries. */
  private enum Sweep {
    /** Those into a shape op, which lets the producer's tensor stay inside its cluster. */
    SHAPES,
    /** All but those into a final NoOp or out of a step counter, which would tie up too much. */
    MOST,
    ALL
  }

  private final JitGraph graph;
  private final CycleGraph cycles;
  private final Groups groups;
  private final BitSet shapeOps;

  /** The vertices that feed a shape op. The first sweep can pass over all others. */
  private final BitSet shapeInputs = new BitSet();

  private Contraction(JitGraph graph, Groups groups) {
    this.graph = graph;
    this.groups = groups;
    cycles = groups.layout.cycles();
    shapeOps = graph.select(kind -> SHAPE_OPS.contains(kind.type()));
    for (int node = shapeOps.nextSetBit(0); node >= 0; node = shapeOps.nextSetBit(node + 1)) {
      for (int input : cycles.predecessors(LoopCollapse.vertexOf(node))) {
        shapeInputs.set(input);
      }
    }
  }

  /** Clusters a body that has candidates. */
  public static Clusters run(JitGraph graph, Candidacy candidacy) {
    LoopCollapse layout = new LoopCollapse(graph);
    Optional<AbortReason> stop = layout.insertEdges();
    if (stop.isPresent()) {
      return Clusters.stopped(graph, stop.get());
    }
    Groups groups = new Groups(graph, layout, candidacy);
    Contraction contraction = new Contraction(graph, groups);
    contraction.sweep(Sweep.SHAPES);
    contraction.sweep(Sweep.MOST);
    boolean hasMerged = contraction.sweep(Sweep.ALL);
    // The fourth sweep is a check. If the third merged nothing, it would only repeat that one.
    if (hasMerged && contraction.sweep(Sweep.ALL)) {
      return Clusters.stopped(graph, new AbortReason.Unsettled());
    }
    return Clusters.of(graph, candidacy, groups);
  }

  /** Returns whether anything merged. */
  private boolean sweep(Sweep sweep) {
    boolean hasMerged = false;
    int[] vertices = cycles.verticesByRank();
    for (int rank = vertices.length - 1; rank >= 0; rank--) {
      Group group = groups.at(vertices[rank]);
      if (group != null && (sweep != Sweep.SHAPES || shapeInputs.get(vertices[rank]))) {
        hasMerged |= mergeSuccessors(group, sweep);
      }
    }
    return hasMerged;
  }

  /** Tries the successors that a group has now. Those that it gains wait for the next sweep. */
  private boolean mergeSuccessors(Group start, Sweep sweep) {
    int startSize = start.size;
    Group group = start;
    for (int vertex : cycles.successors(start.vertex())) {
      Group successor = groups.at(vertex);
      if (successor != null && tries(sweep, group, successor)) {
        group = groups.tryMerge(group, successor);
      }
    }
    return group.size > startSize;
  }

  private boolean tries(Sweep sweep, Group first, Group second) {
    return switch (sweep) {
      case SHAPES -> second.size == 1 && shapeOps.get(second.leader);
      case MOST -> !isFinalNoOp(second) && !isCounterUpdate(first);
      case ALL -> true;
    };
  }

  private boolean isFinalNoOp(Group group) {
    return group.size == 1
        && graph.kind(group.leader).is("NoOp")
        && LoopCollapse.hasNoConsumer(graph, group.leader);
  }

  private boolean isCounterUpdate(Group group) {
    if (group.size > 1 || group.resourceUser == Clusters.NONE) {
      return false;
    }
    NodeKind kind = graph.kind(group.leader);
    if (!INCREMENTS.contains(kind.type()) || !isInteger(kind.input(1))) {
      return false;
    }
    WorkGraph edges = graph.edges();
    for (int edge = edges.firstIn(group.leader); edge != WorkGraph.END; edge = edges.nextIn(edge)) {
      Node input = graph.node(edges.source(edge));
      if (!edges.isControl(edge) && input != null && input.type().equals("Const")) {
        return isScalar(input);
      }
    }
    return false;
  }

  private static boolean isScalar(Node constant) {
    return constant
        .attribute("value")
        .filter(value -> value.getTensor().getTensorShape().getDimCount() == 0)
        .isPresent();
  }

  private static boolean isInteger(DataType type) {
    return type.name().startsWith("DT_INT") || type.name().startsWith("DT_UINT");
  }
}
