package dev.settle.dataflow;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * The numbers that an {@link Index} gives to code in one calling context. The whole graph has an
 * instance with no callers. With context, each function has one more for each string of calls.
 */
abstract sealed class Instance {
  /** The calls that lead here, innermost last. */
  final List<Op> callers;

  private Instance(List<Op> callers) {
    this.callers = callers;
  }

  abstract int node(Value value);

  abstract int gate(Block block);

  /** Returns the op's site, or -1 if it is not part of this instance. */
  abstract int site(Op op);

  abstract void setSite(Op op, int site);

  /** The instance with no callers. Values and blocks are numbered by their ids. */
  static final class Root extends Instance {
    /** By op id, and one too high so that zero means none. */
    private final int[] sites;

    Root(OpGraph graph) {
      super(List.of());
      sites = new int[graph.opIdBound()];
    }

    @Override
    int node(Value value) {
      return value.id();
    }

    @Override
    int gate(Block block) {
      return block.id();
    }

    @Override
    int site(Op op) {
      return op.id() < sites.length ? sites[op.id()] - 1 : -1;
    }

    @Override
    void setSite(Op op, int site) {
      sites[op.id()] = site + 1;
    }
  }

  /** A function as seen by one string of calls. It takes fresh numbers as it needs them. */
  static final class Copy extends Instance {
    private final Index index;
    private final IntIntHashMap nodes = new IntIntHashMap();
    private final IntIntHashMap gates = new IntIntHashMap();
    private final IntIntHashMap sites = new IntIntHashMap();

    Copy(Index index, List<Op> callers) {
      super(callers);
      this.index = index;
    }

    @Override
    int node(Value value) {
      return nodes.getIfAbsentPut(value.id(), () -> index.addCopy(value, this));
    }

    @Override
    int gate(Block block) {
      return gates.getIfAbsentPut(block.id(), () -> index.addGate(Gate.Gap.OPEN));
    }

    @Override
    int site(Op op) {
      return sites.getIfAbsent(op.id(), -1);
    }

    @Override
    void setSite(Op op, int site) {
      sites.put(op.id(), site);
      index.addCopy(op, site);
    }
  }
}
