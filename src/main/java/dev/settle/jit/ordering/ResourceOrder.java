package dev.settle.jit.ordering;

import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.placer.kernels.XlaOpTraits.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Which writes to resources come before each read, as XLA's auto-clustering sees it. This is a
 * forward analysis whose fact is a set of writes.
 *
 * <p>A write comes before a read if data and control edges lead from one to the other, without a
 * loop's back edge. Which resource they touch plays no part. Each function stands alone, and a call
 * counts as both a read and a write. In MLIR, the ops of any block but a {@code tf_executor.graph}
 * also follow each other.
 */
public final class ResourceOrder {
  /** The name by which {@code settle analyze} offers it. */
  public static final String NAME = "resource-order";

  private final List<Op> writes = new ArrayList<>();
  private final BitSet readNodes = new BitSet();
  private final IntIntHashMap writeNumbers = new IntIntHashMap();
  private final Dependencies dependencies;

  /** The writes up to and including each node. */
  private final IntFunction<IntSet> facts;

  private ResourceOrder(OpGraph graph, Solver solver) {
    List<Op> ops = graph.ops();
    XlaOps xla = new XlaOps();
    for (int node = 0; node < ops.size(); node++) {
      Access access = xla.access(ops.get(node));
      if (access.reads()) {
        readNodes.set(node);
      }
      if (access.writes()) {
        writeNumbers.put(node, writes.size());
        writes.add(ops.get(node));
      }
    }
    Dependencies.Builder edges = new Dependencies.Builder(ops);
    boolean mayHavePairs = !writes.isEmpty() && !readNodes.isEmpty();
    if (mayHavePairs) {
      ops.forEach(new OrderEdges(edges)::add);
    }
    dependencies = edges.build();
    facts =
        mayHavePairs
            ? solver.solve(dependencies.problem(NAME, IntSet.UNION, this::writtenAt))
            : this::writtenAt;
  }

  /** Solves the analysis for all functions of a graph. It does not follow later edits. */
  public static ResourceOrder of(OpGraph graph) {
    return of(graph, new Solver());
  }

  /** Is {@link #of(OpGraph)} with a solver of the caller's, such as a checked one. */
  public static ResourceOrder of(OpGraph graph, Solver solver) {
    return new ResourceOrder(graph, solver);
  }

  private IntSet writtenAt(int node) {
    int number = writeNumbers.getIfAbsent(node, IntSet.NONE);
    return number == IntSet.NONE ? IntSet.EMPTY : IntSet.of(number);
  }

  private IntSet beforeRead(Op op) {
    int node = dependencies.node(op);
    return readNodes.get(node) ? dependencies.incoming(node, IntSet.UNION, facts) : IntSet.EMPTY;
  }

  /** Returns the number of unsafe pairs in which {@code read} is the read. */
  public int countWritesBefore(Op read) {
    return beforeRead(read).size();
  }

  /**
   * Returns the first writes, in the file's order, that come before an op. One that reads no
   * resource has none. The lists of all ops together can be quadratic in length.
   */
  public List<Op> writesBefore(Op read, int limit) {
    return Arrays.stream(beforeRead(read).first(limit)).mapToObj(writes::get).toList();
  }

  /** Returns the accesses of a cluster that holds only {@code op}. */
  public ClusterAccesses accessesOf(Op op) {
    return ClusterAccesses.of(op, writtenAt(dependencies.node(op)), beforeRead(op), writes);
  }

  /** Returns a shortest path from a pair's write to its read, or no ops if the pair is safe. */
  public List<Op> path(UnsafePair pair) {
    int write = dependencies.node(pair.write());
    IntSet written = writtenAt(write);
    if (!beforeRead(pair.read()).intersects(written)) {
      return List.of();
    }
    return dependencies.ops(
        dependencies.path(
            node -> node == write,
            node -> facts.apply(node).intersects(written),
            dependencies.node(pair.read())));
  }
}
