package dev.settle.planning.bounds.latency;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;

/**
 * The best ways through a segment whose entry and exit are in different blocks. The entry's block
 * takes a <em>head</em> of the segment, and the exit's a <em>tail</em>. The <em>middle</em> runs
 * after the one and before the other, so the three times add up.
 *
 * <p>Only ways below a <em>ceiling</em> have been searched for. One optimistic way stands for all
 * the others, and likewise for middles of many blocks, until {@link #refine} is called.
 */
final class Crossings {
  private static final double GROWTH = 1.2;
  private static final int MOST_BRANCHES = 10_000;

  /** The first ceiling above zero, as a share of the longest way. */
  private static final double LEAST_CEILING = 1e-3;

  private static final int FIRST_MOST_BLOCKS = 2;
  private static final int LAST_MOST_BLOCKS = 24;

  /** A head or a tail, with the time and the memory that it adds to its block. */
  record End(long nodes, double time, double bytes) {}

  /** A way through, with the nodes of each block of its middle. The rest is on CPUs. */
  record Crossing(End head, List<Long> blocks, End tail, double time) {
    boolean fitsWithin(End otherHead, End otherTail) {
      return head.bytes <= otherHead.bytes && tail.bytes <= otherTail.bytes;
    }
  }

  final boolean fromAccelerator;
  final boolean toAccelerator;
  private final Segment segment;
  private final WorkLimit workLimit;
  private final Device largest;
  private final List<End> heads;
  private final List<End> tails;
  private final List<Crossing> found = new ArrayList<>();

  /** The least latency of a branch on its own, for each number of blocks. */
  private final LongObjectHashMap<double[]> branches = new LongObjectHashMap<>(0);

  private double ceiling = POSITIVE_INFINITY;
  private int mostBlocks = FIRST_MOST_BLOCKS;

  Crossings(
      Segment segment,
      boolean fromAccelerator,
      boolean toAccelerator,
      Device largest,
      WorkLimit workLimit) {
    this.segment = segment;
    this.fromAccelerator = fromAccelerator;
    this.toAccelerator = toAccelerator;
    this.workLimit = workLimit;
    this.largest = largest;
    long[] ideals = segment.ideals(Segments.MOST_IDEALS);
    workLimit.spend(200 + 3L * ideals.length * segment.tasks.length);
    heads = fromAccelerator ? ends(Arrays.stream(ideals)) : onCpu(0);
    LongStream complements = Arrays.stream(ideals).map(ideal -> segment.all & ~ideal);
    tails = toAccelerator ? ends(complements) : onCpu(segment.exit());
    if (!heads.isEmpty() && !tails.isEmpty()) {
      ceiling = heads.get(0).time + tails.get(0).time;
    }
    if (segment.isOneEdge()) {
      searchBelow(POSITIVE_INFINITY);
    }
  }

  private List<End> ends(LongStream sets) {
    return sets.mapToObj(set -> new End(set, segment.load(set), Segment.sum(segment.size, set)))
        .filter(end -> Double.isFinite(end.time) && largest.holds(end.bytes))
        .sorted(Comparator.comparingDouble(End::time))
        .toList();
  }

  private List<End> onCpu(int node) {
    double time = segment.cpuTime[node];
    return Double.isFinite(time) ? List.of(new End(1L << node, time, 0)) : List.of();
  }

  /** Returns ways such that no real one beats them all in time, blocks or memory at either end. */
  List<Crossing> ways() {
    List<Crossing> ways = new ArrayList<>(found);
    if (ceiling < POSITIVE_INFINITY) {
      End tail = new End(0, 0, toAccelerator ? segment.size[segment.exit()] : 0);
      ways.add(new Crossing(new End(0, 0, 0), List.of(), tail, ceiling));
    }
    return ways;
  }

  /**
   * Searches further if a way is only an optimistic one, and returns whether it did. The ways mean
   * nothing after the work has run out.
   */
  boolean refine(Crossing way) {
    if (way.head.nodes == 0) {
      raiseCeiling();
      return true;
    }
    if (way.blocks.size() > mostBlocks && mostBlocks < LAST_MOST_BLOCKS) {
      found.removeIf(other -> other.blocks.size() > mostBlocks);
      branches.clear();
      mostBlocks++;
      searchBelow(ceiling);
      return true;
    }
    return false;
  }

  private void raiseCeiling() {
    double longest = segment.longestTime();
    double raised = Math.max(ceiling * GROWTH, longest * LEAST_CEILING);
    searchBelow(raised >= longest ? POSITIVE_INFINITY : raised);
  }

  private void searchBelow(double limit) {
    workLimit.spend(100L * segment.tasks.length);
    MiddleSearch search = new MiddleSearch(segment, mostBlocks, largest, workLimit);
    double[] best = new double[mostBlocks + 2];
    for (End head : heads) {
      for (End tail : tails) {
        if (!workLimit.spend(1)) {
          return;
        }
        if (head.time + tail.time >= limit) {
          break;
        }
        if ((head.nodes & tail.nodes) == 0) {
          timesToBeat(head, tail, limit, best);
          searchMiddle(search, head, tail, best);
        }
      }
    }
    ceiling = limit;
  }

  /** Fills in the latency below which a middle with each number of blocks gives a new way. */
  private void timesToBeat(End head, End tail, double limit, double[] best) {
    workLimit.spend(10 + found.size());
    Arrays.fill(best, limit);
    for (Crossing way : found) {
      if (way.fitsWithin(head, tail)) {
        best[way.blocks.size()] = Math.min(best[way.blocks.size()], way.time);
      }
    }
    double least = limit;
    for (int count = 0; count < best.length; count++) {
      least = Math.min(least, best[count]);
      best[count] = least - head.time - tail.time;
    }
  }

  /** No middle is faster than one of its branches alone, and most fail that test. */
  private void searchMiddle(MiddleSearch search, End head, End tail, double[] best) {
    long middle = segment.all & ~head.nodes & ~tail.nodes;
    double[] floor = new double[best.length];
    LongArrayList parts = new LongArrayList();
    for (long rest = middle; rest != 0 && canBeat(floor, best); rest &= ~parts.getLast()) {
      long part = segment.firstBranch(rest);
      workLimit.spend(10 + Long.bitCount(part));
      parts.add(part);
      if (part != middle) {
        double[] alone = alone(search, part);
        Arrays.setAll(floor, count -> Math.max(floor[count], alone[count]));
      }
    }
    if (canBeat(floor, best)) {
      parts.sortThisBy(part -> -Segment.sum(segment.cpuTime, part));
      search.run(
          nodesOf(parts.toArray()),
          floor,
          best,
          (blocks, latency) -> {
            List<Long> list = Arrays.stream(blocks).boxed().toList();
            add(new Crossing(head, list, tail, head.time + latency + tail.time));
          });
    }
  }

  private static boolean canBeat(double[] floor, double[] best) {
    for (int count = 0; count < best.length; count++) {
      if (floor[count] < best[count]) {
        return true;
      }
    }
    return false;
  }

  private double[] alone(MiddleSearch search, long branch) {
    double[] best = branches.get(branch);
    if (best == null) {
      best = new double[mostBlocks + 2];
      Arrays.fill(best, POSITIVE_INFINITY);
      search.run(nodesOf(branch), new double[best.length], best, (blocks, latency) -> {});
      if (branches.size() < MOST_BRANCHES) {
        branches.put(branch, best);
      }
    }
    return best;
  }

  private static int[] nodesOf(long... parts) {
    int[] nodes = new int[Segment.MOST_NODES];
    int count = 0;
    for (long part : parts) {
      for (long rest = part; rest != 0; rest &= rest - 1) {
        nodes[count++] = Long.numberOfTrailingZeros(rest);
      }
    }
    return Arrays.copyOf(nodes, count);
  }

  private void add(Crossing way) {
    found.removeIf(
        old ->
            way.time <= old.time
                && way.blocks.size() <= old.blocks.size()
                && way.fitsWithin(old.head, old.tail));
    found.add(way);
  }
}
