package dev.settle.bench.solver;

import java.util.function.IntToLongFunction;

/** The limit: long facts, int adjacency, components in topological order. */
final class ArraySweep extends Peer {
  private final Workload workload;
  private final Csr preds;
  private final Csr succs;

  ArraySweep(Workload workload) {
    this.workload = workload;
    preds = Csr.of(workload.size(), workload.dst(), workload.src());
    succs = Csr.of(workload.size(), workload.src(), workload.dst());
  }

  @Override
  IntToLongFunction solve(boolean forward) {
    Csr inputs = forward ? preds : succs;
    Schedule schedule = Schedule.of(inputs, forward);
    int[] order = schedule.order();
    int[] cycles = schedule.cycles();
    long[] facts = workload.own(forward).clone();
    boolean[] clean = new boolean[cycles.length == 0 ? 0 : order.length];
    int at = 0;
    for (int c = 0; c < cycles.length; c += 2) {
      sweep(inputs, order, at, cycles[c], facts);
      at = cycles[c + 1];
      iterate(inputs, forward ? succs : preds, order, cycles[c], at, facts, clean);
    }
    sweep(inputs, order, at, order.length, facts);
    return v -> facts[v];
  }

  private static long gather(int[] start, int[] items, long[] facts, int v) {
    long bits = facts[v];
    for (int e = start[v], end = start[v + 1]; e < end; e++) {
      bits |= facts[items[e]];
    }
    return bits;
  }

  private void sweep(Csr inputs, int[] order, int from, int to, long[] facts) {
    for (int i = from; i < to; i++) {
      facts[order[i]] = gather(inputs.start(), inputs.items(), facts, order[i]);
    }
    visits += to - from;
  }

  private void iterate(
      Csr inputs, Csr outputs, int[] order, int from, int to, long[] facts, boolean[] clean) {
    int[] start = outputs.start();
    int[] items = outputs.items();
    long count = 0;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = from; i < to; i++) {
        int v = order[i];
        if (clean[v]) {
          continue;
        }
        clean[v] = true;
        count++;
        long bits = gather(inputs.start(), inputs.items(), facts, v);
        if (bits != facts[v]) {
          facts[v] = bits;
          changed = true;
          for (int e = start[v], end = start[v + 1]; e < end; e++) {
            clean[items[e]] = false;
          }
        }
      }
    }
    visits += count;
  }
}
