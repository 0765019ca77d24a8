package dev.settle.planning.exact;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a topological order into stretches of least total latency. Each is the block of the next
 * accelerator, or runs on a CPU and lasts as long as its longest path.
 */
final class BlockChain {
  /** A way to cover the order up to {@code end}, whose last stretch is on {@code device}. */
  private record Stretch(int end, int device, double latency, @Nullable Stretch previous) {}

  private final Problem problem;
  private final Units units;
  private final Hypergraph hypergraph;
  private final int[] order;
  private final int[] position;
  private final int[][] tasksInOrder;
  private final List<Ideal> prefixes;
  private final int[] accelerators;
  private final OptionalInt cpu;

  /** The best way to cover each prefix with each number of accelerators. */
  private final @Nullable Stretch[][] best;

  BlockChain(Units units, Hypergraph hypergraph, int[] order) {
    this.problem = units.problem;
    this.units = units;
    this.hypergraph = hypergraph;
    this.order = order;
    position = TopologicalOrder.positions(order);
    int[] tasks = problem.topologicalOrder();
    EdgeList ranks = new EdgeList(units.count);
    IntStream.range(0, tasks.length).forEach(rank -> ranks.add(units.unitOf[tasks[rank]], rank));
    tasksInOrder = ranks.toSortedRows();
    for (int[] list : tasksInOrder) {
      Arrays.setAll(list, i -> tasks[list[i]]);
    }
    prefixes = Ideals.prefixes(units, hypergraph, order);
    double[] speeds = units.speeds();
    int[] fastestFirst = Orders.rising(problem.deviceCount(), d -> -speeds[problem.kind(d)]);
    accelerators =
        Arrays.stream(fastestFirst).filter(d -> problem.device(d).accelerator()).toArray();
    cpu = Arrays.stream(fastestFirst).filter(d -> !problem.device(d).accelerator()).findFirst();
    best = new Stretch[prefixes.size()][accelerators.length + 1];
  }

  Optional<Plan> shortest(WorkLimit workLimit) {
    Arrays.fill(best[0], new Stretch(0, -1, 0, null));
    double[] finish = new double[problem.taskCount()];
    for (int from = 0; from < prefixes.size(); from++) {
      if (!workLimit.spend(
          10L * problem.taskCount() + (long) prefixes.size() * accelerators.length)) {
        return Optional.empty();
      }
      extendByBlock(from);
      if (cpu.isPresent()) {
        extendOnCpu(from, cpu.getAsInt(), finish);
      }
    }
    return Arrays.stream(best[prefixes.size() - 1])
        .filter(Objects::nonNull)
        .min(Comparator.comparingDouble(Stretch::latency))
        .map(this::plan);
  }

  private void extendByBlock(int from) {
    Ideal start = prefixes.get(from);
    for (int to = from + 1; to < prefixes.size(); to++) {
      Ideal end = prefixes.get(to);
      int kind = -1;
      double load = POSITIVE_INFINITY;
      for (int used = 0; used < accelerators.length; used++) {
        int device = accelerators[used];
        if (problem.kind(device) != kind) {
          kind = problem.kind(device);
          boolean able =
              start.unsupported[kind] == end.unsupported[kind]
                  && problem.device(device).holds(end.size - start.size);
          load = able ? end.loadAfter(start, kind, hypergraph) : POSITIVE_INFINITY;
        }
        offer(best[from][used], to, used + 1, device, load);
      }
    }
  }

  private void extendOnCpu(int from, int device, double[] finish) {
    int first = prefixes.get(from).count;
    int next = first;
    double longest = 0;
    for (int to = from + 1; to < prefixes.size(); to++) {
      for (; next < prefixes.get(to).count; next++) {
        for (int task : tasksInOrder[order[next]]) {
          double start = 0;
          for (Edge edge : problem.inputs(task)) {
            if (position[units.unitOf[edge.source()]] >= first) {
              start = Math.max(start, finish[edge.source()]);
            }
          }
          finish[task] =
              problem.supports(task, device)
                  ? start + problem.time(task, device)
                  : POSITIVE_INFINITY;
          longest = Math.max(longest, finish[task]);
        }
      }
      for (int used = 0; used <= accelerators.length; used++) {
        offer(best[from][used], to, used, device, longest);
      }
    }
  }

  private void offer(@Nullable Stretch before, int to, int used, int device, double duration) {
    if (before != null && duration < POSITIVE_INFINITY) {
      Stretch known = best[to][used];
      if (known == null || before.latency() + duration < known.latency()) {
        best[to][used] =
            new Stretch(prefixes.get(to).count, device, before.latency() + duration, before);
      }
    }
  }

  private Plan plan(Stretch last) {
    int[] devices = new int[units.count];
    for (Stretch stretch = last; stretch.previous() != null; stretch = stretch.previous()) {
      for (int i = stretch.previous().end(); i < stretch.end(); i++) {
        devices[order[i]] = stretch.device();
      }
    }
    return units.plan(devices);
  }
}
