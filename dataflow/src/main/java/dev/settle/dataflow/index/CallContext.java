package dev.settle.dataflow.index;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * The numbers that an {@link Index} gives to code in one calling context. The whole graph has a
 * context with no callers. With context, each function has one more for each string of calls.
 */
abstract sealed class CallContext {
  /** The calls that lead here, innermost last. */
  final List<Op> callers;

  private CallContext(List<Op> callers) {
    this.callers = callers;
  }

  abstract int node(Value value);

  abstract int point(Block block);

  /** Returns the op's instance, or -1 if it is not part of this context. */
  abstract int instance(Op op);

  abstract void setInstance(Op op, int instance);

  /** The context with no callers. Values and blocks are numbered by their ids. */
  static final class Root extends CallContext {
    /** By op id, and one too high so that zero means none. */
    private int[] instances;

    private final Index index;
    private final int valueCount;

    /** The nodes of the values that edits have added, by their ids. */
    private final Map<Integer, Integer> addedNodes = new HashMap<>();

    Root(Index index, OpGraph graph) {
      super(List.of());
      this.index = index;
      valueCount = graph.valueIdBound();
      instances = new int[graph.opIdBound()];
    }

    @Override
    int node(Value value) {
      return value.id() < valueCount ? value.id() : addedNode(value);
    }

    private int addedNode(Value value) {
      return addedNodes.computeIfAbsent(value.id(), id -> index.addNode(value, this));
    }

    /** Is {@link #node}, but gives -1 for a value that has none yet. */
    int nodeIfAny(Value value) {
      return value.id() < valueCount ? value.id() : addedNodes.getOrDefault(value.id(), -1);
    }

    @Override
    int point(Block block) {
      return block.id();
    }

    @Override
    int instance(Op op) {
      return op.id() < instances.length ? instances[op.id()] - 1 : -1;
    }

    @Override
    void setInstance(Op op, int instance) {
      if (op.id() >= instances.length) {
        instances = Arrays.copyOf(instances, op.id() + 1 + op.id() / 8);
      }
      instances[op.id()] = instance + 1;
    }
  }

  /** A function as seen by one string of calls. It takes fresh numbers as it needs them. */
  static final class Copy extends CallContext {
    private final Index index;
    private final IntIntHashMap nodes = new IntIntHashMap();
    private final IntIntHashMap points = new IntIntHashMap();
    private final IntIntHashMap instances = new IntIntHashMap();

    Copy(Index index, List<Op> callers) {
      super(callers);
      this.index = index;
    }

    @Override
    int node(Value value) {
      return nodes.getIfAbsentPut(value.id(), () -> index.addCopy(value, this));
    }

    @Override
    int point(Block block) {
      return points.getIfAbsentPut(block.id(), () -> index.addPoint(ControlPoint.Gap.OPEN));
    }

    @Override
    int instance(Op op) {
      return instances.getIfAbsent(op.id(), -1);
    }

    @Override
    void setInstance(Op op, int instance) {
      instances.put(op.id(), instance);
      index.addCopy(op, instance);
    }
  }
}
