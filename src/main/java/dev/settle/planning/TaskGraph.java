package dev.settle.planning;

import dev.settle.graph.InputException;
import dev.settle.graph.algo.Cycles;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.TopologicalOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The part of a problem that does not depend on the devices, indexed and known to be acyclic. */
final class TaskGraph {
  private static final int LONGEST_CYCLE_SHOWN = 12;

  final List<Task> tasks;
  final List<Tensor> tensors;
  final List<Edge> edges;
  final List<List<Edge>> inputs;
  final List<List<Edge>> outputs;
  final int[] groups;
  final int groupCount;
  final int[] order;

  TaskGraph(String name, List<Task> tasks, int[] groups, List<Tensor> tensors, List<Edge> edges) {
    this.tasks = List.copyOf(tasks);
    this.tensors = List.copyOf(tensors);
    this.groups = groups;
    groupCount = Arrays.stream(groups).max().orElse(-1) + 1;
    this.edges = withoutRepeats(edges);
    inputs = index(this.edges, true);
    outputs = index(this.edges, false);
    IntGraph successors = IntGraph.of(tasks.size(), this.edges.size(), this::addReaders);
    order = sort(name, successors);
  }

  /** Keeps one edge where a task reads a tensor several times. */
  private List<Edge> withoutRepeats(List<Edge> all) {
    int[] lastReader = new int[tensors.size()];
    Arrays.fill(lastReader, -1);
    List<Edge> distinct = new ArrayList<>(all.size());
    for (List<Edge> reads : index(all, true)) {
      for (Edge edge : reads) {
        if (lastReader[edge.tensor().id()] != edge.target()) {
          lastReader[edge.tensor().id()] = edge.target();
          distinct.add(edge);
        }
      }
    }
    return List.copyOf(distinct);
  }

  private List<List<Edge>> index(List<Edge> all, boolean byTarget) {
    List<List<Edge>> lists = new ArrayList<>(tasks.size());
    for (int task = 0; task < tasks.size(); task++) {
      lists.add(new ArrayList<>(2));
    }
    for (Edge edge : all) {
      lists.get(byTarget ? edge.target() : edge.source()).add(edge);
    }
    lists.replaceAll(List::copyOf);
    return lists;
  }

  private void addReaders(int task, IntArrayList readers) {
    for (Edge edge : outputs.get(task)) {
      readers.add(edge.target());
    }
  }

  private int[] sort(String name, IntGraph successors) {
    int[] sorted = TopologicalOrder.of(successors);
    if (sorted.length < tasks.size()) {
      int[] cycle = cycleBeyond(sorted, successors);
      throw new InputException(name, "the graph has a cycle: " + describe(cycle));
    }
    return sorted;
  }

  /** Every unsorted task has an unsorted input, so walking back along those must close a cycle. */
  private int[] cycleBeyond(int[] sorted, IntGraph successors) {
    BitSet unsorted = new BitSet();
    unsorted.set(0, tasks.size());
    Arrays.stream(sorted).forEach(unsorted::clear);
    IntGraph predecessors = successors.reversed(IntUnaryOperator.identity());
    return Cycles.reachedFrom(predecessors, unsorted.nextSetBit(0), unsorted::get);
  }

  /** Names the tasks of a cycle that was found backward, in the direction of its edges. */
  private String describe(int[] cycle) {
    String first = tasks.get(cycle[0]).name();
    StringJoiner names = new StringJoiner(" -> ").add(first);
    int lastShown = Math.max(1, cycle.length - LONGEST_CYCLE_SHOWN);
    for (int i = cycle.length - 1; i >= lastShown; i--) {
      names.add(tasks.get(cycle[i]).name());
    }
    if (lastShown > 1) {
      names.add("...");
    }
    return names.add(first).toString();
  }
}
