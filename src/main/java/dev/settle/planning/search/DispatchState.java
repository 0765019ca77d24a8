package dev.settle.planning.search;

import dev.settle.planning.Plan;
import dev.settle.planning.units.TaskEdges;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Makespan without a running order: each device runs tasks as their inputs arrive. */
final class DispatchState extends MakespanState {
  private final TaskEdges outputs;
  private final int[] inputCount;
  private final int[] sources;
  private final int[] waiting;
  private final double[] arrival;

  /** A binary heap of the ready tasks but the sources, by arrival and then by number. */
  private final int[] heap;

  private int heapSize;

  DispatchState(SearchGraph searchGraph, Plan start) {
    super(searchGraph, start);
    outputs = TaskEdges.outputs(problem);
    inputCount = outputs.graph.inDegrees();
    sources = IntStream.range(0, time.length).filter(task -> inputCount[task] == 0).toArray();
    waiting = new int[time.length];
    arrival = new double[time.length];
    heap = new int[time.length];
  }

  @Override
  boolean simulate(double limit) {
    System.arraycopy(inputCount, 0, waiting, 0, waiting.length);
    Arrays.fill(arrival, 0);
    Arrays.fill(blocker, -1);
    double[] busy = problem.withOverheads(deviceOfTask, time);
    heapSize = 0;
    int nextSource = 0;
    for (int i = 0; i < time.length; i++) {
      boolean source =
          nextSource < sources.length && (heapSize == 0 || precedes(sources[nextSource], heap[0]));
      int task = source ? sources[nextSource++] : pop();
      if (!run(task, arrival[task], busy[task], limit)) {
        return false;
      }
      for (int edge = outputs.graph.start(task); edge < outputs.graph.end(task); edge++) {
        int reader = outputs.graph.neighbour(edge);
        double there =
            finish[task] + outputs.transfer(edge, deviceOfTask[task], deviceOfTask[reader]);
        if (there > arrival[reader]) {
          arrival[reader] = there;
          blocker[reader] = task;
        }
        if (--waiting[reader] == 0) {
          rise(reader, heapSize++);
        }
      }
    }
    return true;
  }

  private boolean precedes(int a, int b) {
    return arrival[a] < arrival[b] || (arrival[a] == arrival[b] && a < b);
  }

  private void rise(int task, int hole) {
    while (hole > 0 && precedes(task, heap[(hole - 1) / 2])) {
      heap[hole] = heap[(hole - 1) / 2];
      hole = (hole - 1) / 2;
    }
    heap[hole] = task;
  }

  private int pop() {
    int first = heap[0];
    int last = heap[--heapSize];
    int hole = 0;
    for (int child = 1; child < heapSize; child = 2 * hole + 1) {
      if (child + 1 < heapSize && precedes(heap[child + 1], heap[child])) {
        child++;
      }
      heap[hole] = heap[child];
      hole = child;
    }
    rise(last, hole);
    return first;
  }
}
