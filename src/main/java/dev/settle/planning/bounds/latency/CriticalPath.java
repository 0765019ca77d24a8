package dev.settle.planning.bounds.latency;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * One longest path of a graph, and where every task lies in relation to its steps. A block that
 * holds steps i to j must hold each task that follows step i and leads to step j. It cannot hold
 * one that leads to an earlier step, or follows a later one.
 */
final class CriticalPath {
  /**
   * A chain of tensors that passes one end of a block off the path, as a shortcut does in a
   * residual network. The block may hold part of the chain, but must pay for one of its tensors.
   *
   * @param bytes the size of its smallest tensor
   * @param task its end in the block
   */
  record Detour(double bytes, int task) {}

  private static final double NO_CHAIN = -1;

  /** The task of each step. */
  final int[] path;

  /** For each task, the last step that leads to it, or -1. */
  final int[] after;

  /** For each task, the first step that it leads to, or the path's length. */
  final int[] before;

  private final Problem problem;
  private final int[] order;

  CriticalPath(Problem problem) {
    this.problem = problem;
    order = problem.topologicalOrder();
    path = longestPath();
    after = new int[order.length];
    before = new int[order.length];
    Arrays.fill(after, -1);
    Arrays.fill(before, path.length);
    for (int step = 0; step < path.length; step++) {
      after[path[step]] = step;
      before[path[step]] = step;
    }
    for (int task : order) {
      for (Edge edge : problem.inputs(task)) {
        after[task] = Math.max(after[task], after[edge.source()]);
      }
    }
    for (int i = order.length - 1; i >= 0; i--) {
      for (Edge edge : problem.outputs(order[i])) {
        before[order[i]] = Math.min(before[order[i]], before[edge.target()]);
      }
    }
  }

  /** Returns a path of the most time, and of the most tasks among those. */
  private int[] longestPath() {
    double[] length = new double[order.length];
    int[] previous = new int[order.length];
    int last = -1;
    for (int task : order) {
      previous[task] = -1;
      for (Edge edge : problem.inputs(task)) {
        if (previous[task] < 0 || length[edge.source()] > length[previous[task]]) {
          previous[task] = edge.source();
        }
      }
      length[task] =
          problem.leastTime(task) + 1e-12 + (previous[task] < 0 ? 0 : length[previous[task]]);
      last = last < 0 || length[task] >= length[last] ? task : last;
    }
    IntArrayList tasks = new IntArrayList();
    for (int task = last; task >= 0; task = previous[task]) {
      tasks.add(task);
    }
    return tasks.reverseThis().toArray();
  }

  /**
   * Returns the widest detour out of a block that ends at step {@code last}. It has no tensor that
   * goes straight from the block to a later step.
   */
  Optional<Detour> leaving(int last) {
    BitSet straight = readFrom(last + 1);
    double[] width = new double[order.length];
    Detour widest = new Detour(NO_CHAIN, -1);
    for (int i = order.length - 1; i >= 0; i--) {
      int task = order[i];
      boolean inside = before[task] <= last;
      double own = after[task] > last ? POSITIVE_INFINITY : NO_CHAIN;
      for (Edge edge : problem.outputs(task)) {
        if (!inside || !straight.get(edge.tensor().id())) {
          own = Math.max(own, Math.min(edge.tensor().bytes(), width[edge.target()]));
        }
      }
      width[task] = inside ? NO_CHAIN : own;
      if (inside && own > widest.bytes()) {
        widest = new Detour(own, task);
      }
    }
    return Optional.of(widest).filter(detour -> detour.task() >= 0);
  }

  /**
   * Returns the widest detour into a block that starts at step {@code first}. It has no tensor that
   * comes straight from an earlier step to the block.
   */
  Optional<Detour> entering(int first) {
    BitSet straight = readFrom(first);
    double[] width = new double[order.length];
    Detour widest = new Detour(NO_CHAIN, -1);
    for (int task : order) {
      boolean inside = after[task] >= first;
      double own = before[task] < first ? POSITIVE_INFINITY : NO_CHAIN;
      for (Edge edge : problem.inputs(task)) {
        if (before[edge.source()] >= first || !straight.get(edge.tensor().id())) {
          own = Math.max(own, Math.min(edge.tensor().bytes(), width[edge.source()]));
        }
      }
      width[task] = inside ? NO_CHAIN : own;
      if (inside && own > widest.bytes()) {
        widest = new Detour(own, task);
      }
    }
    return Optional.of(widest).filter(detour -> detour.task() >= 0);
  }

  /** Returns the tensors with a reader that is the given step or follows it. */
  private BitSet readFrom(int step) {
    BitSet tensors = new BitSet();
    for (Edge edge : problem.edges()) {
      if (after[edge.target()] >= step) {
        tensors.set(edge.tensor().id());
      }
    }
    return tensors;
  }
}
