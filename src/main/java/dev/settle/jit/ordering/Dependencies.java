package dev.settle.jit.ordering;

import dev.settle.dataflow.NumberedAnalysis;
import dev.settle.graph.Op;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * The edges along which an analysis carries facts. Its nodes are the ops of a graph, and any more
 * that the analysis adds for an op. Both analyses here only generate facts and carry them.
 */
final class Dependencies {
  /** Collects nodes and edges. */
  static final class Builder {
    private final List<Op> owners;
    private final int[] nodesById;
    private final IntArrayList sources = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();

    /** Starts with a node for each op, numbered in their order. */
    Builder(List<Op> ops) {
      owners = new ArrayList<>(ops);
      int bound = 0;
      for (Op op : ops) {
        bound = Math.max(bound, op.id() + 1);
      }
      nodesById = new int[bound];
      for (int node = 0; node < ops.size(); node++) {
        nodesById[ops.get(node).id()] = node;
      }
    }

    int node(Op op) {
      return nodesById[op.id()];
    }

    /** Adds a node that a path shows as {@code owner}. */
    int addNode(Op owner) {
      owners.add(owner);
      return owners.size() - 1;
    }

    void addEdge(int source, int target) {
      sources.add(source);
      targets.add(target);
    }

    Dependencies build() {
      IntGraph.Builder inputs = new IntGraph.Builder(owners.size());
      for (int edge = 0; edge < targets.size(); edge++) {
        inputs.reserve(targets.get(edge), 1);
      }
      inputs.open();
      for (int edge = 0; edge < targets.size(); edge++) {
        inputs.add(targets.get(edge), sources.get(edge));
      }
      return new Dependencies(owners, nodesById, inputs.build());
    }
  }

  private final List<Op> owners;
  private final int[] nodesById;
  private final IntGraph inputs;

  private Dependencies(List<Op> owners, int[] nodesById, IntGraph inputs) {
    this.owners = owners;
    this.nodesById = nodesById;
    this.inputs = inputs;
  }

  int node(Op op) {
    return nodesById[op.id()];
  }

  /** Returns the problem in which a node's fact is what it generates, joined with its inputs'. */
  <T> NumberedAnalysis<T> problem(String name, Lattice<T> lattice, IntFunction<T> generated) {
    return new NumberedAnalysis<>() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Lattice<T> lattice() {
        return lattice;
      }

      @Override
      public int size() {
        return inputs.size();
      }

      @Override
      public void inputs(int node, IntConsumer to) {
        for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
          to.accept(inputs.neighbour(edge));
        }
      }

      @Override
      public T transfer(int node, IntFunction<T> facts) {
        return lattice.join(incoming(node, lattice, facts), generated.apply(node));
      }

      @Override
      public String describe(int node) {
        return owners.get(node).toString();
      }
    };
  }

  /** Returns the join of the facts of a node's inputs. */
  <T> T incoming(int node, Lattice<T> lattice, IntFunction<T> facts) {
    T joined = lattice.bottom();
    for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
      joined = lattice.join(joined, facts.apply(inputs.neighbour(edge)));
    }
    return joined;
  }

  /**
   * Returns a shortest path of one edge or more from an origin to {@code end}, or else no nodes.
   *
   * @param hasFact tells the nodes that the fact has reached. Only those are searched.
   */
  IntArrayList path(IntPredicate isOrigin, IntPredicate hasFact, int end) {
    IntIntHashMap next = new IntIntHashMap();
    IntArrayList queue = IntArrayList.newListWith(end);
    for (int head = 0; head < queue.size(); head++) {
      int node = queue.get(head);
      for (int source : inputs.neighbours(node)) {
        if (hasFact.test(source) && !next.containsKey(source)) {
          next.put(source, node);
          queue.add(source);
          if (isOrigin.test(source)) {
            return follow(next, source, end);
          }
        }
      }
    }
    return new IntArrayList();
  }

  private static IntArrayList follow(IntIntHashMap next, int start, int end) {
    IntArrayList path = IntArrayList.newListWith(start);
    do {
      path.add(next.get(path.getLast()));
    } while (path.getLast() != end);
    return path;
  }

  /** Returns the ops of a path, without the islands and graphs that only hold them. */
  List<Op> ops(IntArrayList path) {
    List<Op> ops = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      Op op = owners.get(path.get(i));
      boolean isRepeat = !ops.isEmpty() && ops.get(ops.size() - 1) == op;
      if (!isRepeat && !XlaOps.isWrapper(op) && !op.is("tf_executor.yield")) {
        ops.add(op);
      }
    }
    return ops;
  }
}
