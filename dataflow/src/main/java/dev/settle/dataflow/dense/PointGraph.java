package dev.settle.dataflow.dense;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.index.Index;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * The program points of an index, and the edges that a dense fact takes between them, in the order
 * of execution. Points that always have the same fact share a node, so a plain op costs one node
 * and one edge. {@link PointGraphBuilder} fills it.
 */
final class PointGraph {
  /** Stands for unseen code at one end of an edge. */
  static final int OUTSIDE = -1;

  /** Which point graph of an index. See {@link DenseAnalysis}. */
  record Key(boolean followsCalls, boolean interleaves) {}

  /** What an edge does to a fact. */
  enum Kind {
    COPY,
    TRANSFER,
    JUMP,
    BOUNDARY
  }

  // By op instance.
  final int[] before;
  final int[] after;
  final BitSet runsCode = new BitSet();

  /** The node at the entry of each block, by the block's control point. */
  final int[] entries;

  // By edge.
  private final IntArrayList sources = new IntArrayList();
  private final IntArrayList targets = new IntArrayList();
  private final IntArrayList points = new IntArrayList();
  private final IntArrayList instances = new IntArrayList();
  private final List<Kind> kinds = new ArrayList<>();
  private final IntObjectHashMap<Jump> jumps = new IntObjectHashMap<>();

  private final Map<Direction, IntGraph> incoming = new EnumMap<>(Direction.class);
  private int size;

  PointGraph(Index index) {
    before = new int[index.instances().count()];
    after = new int[before.length];
    entries = new int[index.pointCount()];
  }

  static PointGraph of(Index index, DenseAnalysis<?> analysis) {
    Key key = new Key(analysis.followsCalls(), analysis.interleaves());
    return index.derived(key, PointGraph.class, () -> new PointGraphBuilder(index, key).build());
  }

  int addNode() {
    return size++;
  }

  /**
   * Adds an edge that is open if a control point is.
   *
   * @param instance the op whose transfer function or boundary it is, or else the op at which it
   *     starts
   */
  void add(Kind kind, int source, int target, int instance, int point) {
    if (kind == Kind.COPY && source == target) {
      return;
    }
    kinds.add(kind);
    sources.add(source);
    targets.add(target);
    instances.add(instance);
    points.add(point);
  }

  void add(Jump jump, int source, int target, int instance, int point) {
    jumps.put(kinds.size(), jump);
    add(Kind.JUMP, source, target, instance, point);
  }

  int size() {
    return size;
  }

  int edgeCount() {
    return kinds.size();
  }

  Kind kind(int edge) {
    return kinds.get(edge);
  }

  int point(int edge) {
    return points.get(edge);
  }

  int instance(int edge) {
    return instances.get(edge);
  }

  Jump jump(int edge) {
    return jumps.get(edge);
  }

  /** Returns the node from which a fact comes, as it travels in a direction. */
  int from(int edge, Direction direction) {
    return (direction == Direction.FORWARD ? sources : targets).get(edge);
  }

  int to(int edge, Direction direction) {
    return (direction == Direction.FORWARD ? targets : sources).get(edge);
  }

  /** Lists, for each node, the edges over which it gets facts. */
  synchronized IntGraph incoming(Direction direction) {
    return incoming.computeIfAbsent(direction, this::groupEdges);
  }

  private IntGraph groupEdges(Direction direction) {
    EdgeList edges = new EdgeList(size);
    for (int edge = 0; edge < edgeCount(); edge++) {
      if (to(edge, direction) != OUTSIDE) {
        edges.add(to(edge, direction), edge);
      }
    }
    return edges.toGraph();
  }
}
