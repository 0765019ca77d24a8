package dev.settle.planning.score;

/**
 * Gives out tasks by their time of arrival, and the earlier task on a tie. It is a binary heap,
 * beside a plain queue for the tasks that come in order already, as all those with no input do.
 */
final class ArrivalQueue {
  private final double[] arrival;
  private final int[] heap;
  private int heapSize;
  private final int[] sorted;
  private int head;
  private int tail;

  /** Each task may be added once, and its entry of {@code arrival} must not change after that. */
  ArrivalQueue(double[] arrival) {
    this.arrival = arrival;
    heap = new int[arrival.length];
    sorted = new int[arrival.length];
  }

  void add(int task) {
    if (head == tail || isBefore(sorted[tail - 1], task)) {
      sorted[tail++] = task;
      return;
    }
    int hole = heapSize++;
    while (hole > 0 && isBefore(task, heap[(hole - 1) / 2])) {
      heap[hole] = heap[(hole - 1) / 2];
      hole = (hole - 1) / 2;
    }
    heap[hole] = task;
  }

  /** Removes the first task. There must be one. */
  int remove() {
    if (heapSize == 0 || (head < tail && isBefore(sorted[head], heap[0]))) {
      return sorted[head++];
    }
    int first = heap[0];
    int last = heap[--heapSize];
    int hole = 0;
    for (int child = 1; child < heapSize; child = 2 * hole + 1) {
      if (child + 1 < heapSize && isBefore(heap[child + 1], heap[child])) {
        child++;
      }
      if (isBefore(last, heap[child])) {
        break;
      }
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = last;
    return first;
  }

  private boolean isBefore(int task, int other) {
    return arrival[task] < arrival[other] || (arrival[task] == arrival[other] && task < other);
  }
}
