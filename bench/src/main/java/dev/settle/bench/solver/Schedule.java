package dev.settle.bench.solver;

import java.util.Arrays;

/**
 * Nodes with their inputs first. Cycle c is the strongly connected component at positions {@code
 * cycles[2c] .. cycles[2c + 1]} of the order, in depth-first finishing order.
 */
@SuppressWarnings("ArrayRecordComponent") // The peers must read raw arrays to be fair to them.
record Schedule(int[] order, int[] cycles) {
  private static final int DONE = Integer.MAX_VALUE;

  /** Iterative Tarjan over the inputs. Roots in flow order keep the search shallow. */
  static Schedule of(Csr inputs, boolean ascending) {
    int[] start = inputs.start();
    int[] items = inputs.items();
    int size = start.length - 1;
    int[] low = new int[size];
    int[] order = new int[size];
    int[] frames = new int[96];
    int[] cycles = new int[16];
    int cycleEnd = 0;
    int emitted = 0;
    int waiting = size; // Finished nodes of open components grow down from the end of order.
    int clock = 0;
    for (int i = 0; i < size; i++) {
      int v = ascending ? i : size - 1 - i;
      if (low[v] != 0) {
        continue;
      }
      int top = 0;
      int edge = start[v];
      int entered = ++clock;
      low[v] = entered;
      while (true) {
        if (edge < start[v + 1]) {
          int w = items[edge];
          if (low[w] != 0) {
            low[v] = Math.min(low[v], low[w]);
            edge++;
            continue;
          }
          if (top == frames.length) {
            frames = Arrays.copyOf(frames, top * 2);
          }
          frames[top++] = v;
          frames[top++] = edge;
          frames[top++] = entered;
          v = w;
          edge = start[v];
          entered = ++clock;
          low[v] = entered;
          continue;
        }
        if (low[v] < entered) {
          order[--waiting] = v;
        } else {
          int first = emitted;
          while (waiting < size && low[order[waiting]] >= entered) {
            int member = order[waiting++];
            low[member] = DONE;
            order[emitted++] = member;
          }
          if (emitted > first) {
            reverse(order, first, emitted - 1);
            if (cycleEnd == cycles.length) {
              cycles = Arrays.copyOf(cycles, cycleEnd * 2);
            }
            cycles[cycleEnd++] = first;
            cycles[cycleEnd++] = emitted + 1;
          }
          low[v] = DONE;
          order[emitted++] = v;
        }
        if (top == 0) {
          break;
        }
        entered = frames[--top];
        edge = frames[--top];
        v = frames[--top];
      }
    }
    // A self-edge is not listed as a cycle: a union with itself adds nothing.
    return new Schedule(order, Arrays.copyOf(cycles, cycleEnd));
  }

  private static void reverse(int[] a, int i, int j) {
    for (; i < j; i++, j--) {
      int swap = a[i];
      a[i] = a[j];
      a[j] = swap;
    }
  }
}
