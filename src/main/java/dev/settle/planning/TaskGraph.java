package dev.settle.planning;

import dev.settle.graph.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.StringJoiner;
import java.util.stream.IntStream;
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
    order = sort(name);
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

  /** Kahn's algorithm, which scans forward and queues only the tasks that it has passed over. */
  private int[] sort(String name) {
    int[] waiting = new int[tasks.size()];
    Arrays.setAll(waiting, task -> inputs.get(task).size());
    IntArrayList sorted = new IntArrayList(waiting.length);
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int scanned = 0; scanned < waiting.length; scanned++) {
      if (waiting[scanned] == 0) {
        ready.add(scanned);
      }
      while (!ready.isEmpty()) {
        int task = ready.remove();
        sorted.add(task);
        for (Edge edge : outputs.get(task)) {
          if (--waiting[edge.target()] == 0 && edge.target() <= scanned) {
            ready.add(edge.target());
          }
        }
      }
    }
    if (sorted.size() < waiting.length) {
      throw new InputException(name, "the graph has a cycle: " + cycle(waiting));
    }
    return sorted.toArray();
  }

  /** Every waiting task has a waiting input, so walking back along those must close a cycle. */
  private String cycle(int[] waiting) {
    IntArrayList walk = new IntArrayList();
    BitSet seen = new BitSet();
    int task = IntStream.range(0, waiting.length).filter(t -> waiting[t] > 0).min().orElseThrow();
    while (!seen.get(task)) {
      seen.set(task);
      walk.add(task);
      task =
          inputs.get(task).stream()
              .mapToInt(Edge::source)
              .filter(t -> waiting[t] > 0)
              .min()
              .orElseThrow();
    }
    StringJoiner names = new StringJoiner(" -> ").add(tasks.get(task).name());
    int first = walk.indexOf(task);
    int lastShown = Math.max(first + 1, walk.size() - LONGEST_CYCLE_SHOWN);
    for (int i = walk.size() - 1; i >= lastShown; i--) {
      names.add(tasks.get(walk.get(i)).name());
    }
    if (lastShown > first + 1) {
      names.add("...");
    }
    return names.add(tasks.get(task).name()).toString();
  }
}
