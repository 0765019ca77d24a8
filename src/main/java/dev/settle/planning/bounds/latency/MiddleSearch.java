package dev.settle.planning.bounds.latency;

import static java.lang.Double.NEGATIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.bounds.latency.Segment.Net;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;

/**
 * Branch and bound for the least latency of some nodes of a segment, with each number of
 * accelerators. It gives each node in turn to a CPU, to a block that it has opened, or to a new
 * one.
 *
 * <p>Blocks are numbered from 1, and 0 stands for the start. A <em>delay</em> is the longest path
 * of CPU nodes from the end of a block, or minus infinity if there is no such path.
 */
final class MiddleSearch {
  private static final long STEPS_FOR_A_BLOCK = 4;

  /** Receives each improvement: the nodes of each block, and the latency. */
  interface Listener {
    void found(long[] blocks, double latency);
  }

  /** A partial assignment. */
  private final class Level {
    final long[] nodes = new long[width];
    final double[] load = new double[width];
    final double[] bytes = new double[width];

    /** At {@code width * to + from}, the delay between two blocks. As a target, 0 is the end. */
    final double[] delay = new double[width * width];

    int blocks;
    long undecided;
    double bound;

    void copy(Level other) {
      System.arraycopy(other.nodes, 0, nodes, 0, width);
      System.arraycopy(other.load, 0, load, 0, width);
      System.arraycopy(other.bytes, 0, bytes, 0, width);
      System.arraycopy(other.delay, 0, delay, 0, delay.length);
      blocks = other.blocks;
      undecided = other.undecided;
      bound = other.bound;
    }
  }

  /** The most blocks, and one for the start. */
  private final int width;

  private final Segment segment;
  private final Device largest;
  private final WorkLimit workLimit;
  private final Net[][] netsOf;
  private final Level[] levels;

  /** By node and block, the delay until the node's output is there. */
  private final double[][] ready;

  /** The least time of what follows each node. */
  private final double[] remaining;

  private final double[] finish;
  private int[] order = {};
  private long middle;
  private double[] floor = {};
  private double[] best = {};
  private Listener listener = (blocks, latency) -> {};

  /**
   * Makes a search that does not follow an assignment past {@code mostBlocks} blocks. That one is
   * reported with its bound so far and an empty block more, and stands for all that would follow.
   */
  MiddleSearch(Segment segment, int mostBlocks, Device largest, WorkLimit workLimit) {
    width = mostBlocks + 1;
    finish = new double[width];
    this.segment = segment;
    this.largest = largest;
    this.workLimit = workLimit;
    int nodes = segment.tasks.length;
    netsOf = new Net[nodes][];
    Arrays.setAll(
        netsOf,
        node -> segment.nets.stream().filter(n -> (n.pins() >> node & 1) != 0).toArray(Net[]::new));
    levels = new Level[nodes];
    Arrays.setAll(levels, unused -> new Level());
    Arrays.fill(levels[0].delay, NEGATIVE_INFINITY);
    levels[0].delay[0] = 0;
    ready = new double[nodes][width];
    remaining = new double[nodes];
  }

  /**
   * Lowers each {@code best[n]} to the least latency with at most n blocks, if that is below it.
   * The result means nothing if the work runs out.
   *
   * @param order the nodes, each after its predecessors
   * @param floor a lower bound for each number of blocks, from 0 to one more than the most
   */
  void run(int[] order, double[] floor, double[] best, Listener listener) {
    this.order = order;
    this.floor = floor;
    this.best = best;
    this.listener = listener;
    middle = 0;
    levels[0].bound = 0;
    for (int i = order.length - 1; i >= 0; i--) {
      int node = order[i];
      remaining[node] = 0;
      for (long rest = segment.successors[node] & middle; rest != 0; rest &= rest - 1) {
        remaining[node] = Math.max(remaining[node], timeFrom(Long.numberOfTrailingZeros(rest)));
      }
      middle |= 1L << node;
      levels[0].bound = Math.max(levels[0].bound, timeFrom(node));
    }
    levels[0].undecided = middle;
    workLimit.spend(5L * order.length);
    branch(0);
  }

  private double timeFrom(int node) {
    return Math.min(segment.cpuTime[node], segment.acceleratorTime[node]) + remaining[node];
  }

  /** The depth is at most {@link Segment#MOST_NODES}. */
  private void branch(int depth) {
    Level level = levels[depth];
    if (depth == order.length) {
      improve(level, level.blocks);
      return;
    }
    for (int block = 0; block <= level.blocks + 1 && promising(level); block++) {
      if (block == width) {
        improve(level, block);
      } else if (workLimit.spend((STEPS_FOR_A_BLOCK + width) * width) && assign(depth, block)) {
        branch(depth + 1);
      }
    }
  }

  private boolean promising(Level level) {
    for (int count = level.blocks; count < best.length && level.bound < best[count]; count++) {
      if (floor[count] < best[count]) {
        return true;
      }
    }
    return false;
  }

  private void improve(Level level, int count) {
    double latency = Math.max(level.bound, floor[count]);
    if (latency < best[count]) {
      for (int more = count; more < best.length; more++) {
        best[more] = Math.min(best[more], latency);
      }
      listener.found(Arrays.copyOfRange(level.nodes, 1, count + 1), latency);
    }
  }

  /** Puts the next node in a block, or on a CPU for 0, and returns whether that is feasible. */
  private boolean assign(int depth, int block) {
    int node = order[depth];
    Level next = levels[depth + 1];
    next.copy(levels[depth]);
    next.undecided &= ~(1L << node);
    double[] delays = ready[node];
    Arrays.fill(delays, NEGATIVE_INFINITY);
    delays[0] = 0;
    long inputs = segment.predecessors[node] & middle & ~next.nodes[block];
    for (; inputs != 0; inputs &= inputs - 1) {
      double[] input = ready[Long.numberOfTrailingZeros(inputs)];
      for (int from = 0; from <= next.blocks; from++) {
        delays[from] = Math.max(delays[from], input[from]);
      }
    }
    boolean fits = block == 0 ? runOnCpu(next, node) : join(next, node, block);
    if (!fits) {
      return false;
    }
    payTransfers(levels[depth], next, node);
    return schedule(next, node);
  }

  private boolean runOnCpu(Level level, int node) {
    for (int from = 0; from <= level.blocks; from++) {
      ready[node][from] += segment.cpuTime[node];
      level.delay[from] = Math.max(level.delay[from], ready[node][from]);
    }
    return Double.isFinite(segment.cpuTime[node]);
  }

  private boolean join(Level level, int node, int block) {
    level.blocks = Math.max(level.blocks, block);
    level.nodes[block] |= 1L << node;
    level.load[block] += segment.acceleratorTime[node];
    level.bytes[block] += segment.size[node];
    for (int from = 0; from <= level.blocks; from++) {
      int slot = width * block + from;
      level.delay[slot] = Math.max(level.delay[slot], ready[node][from]);
    }
    level.delay[block] = Math.max(level.delay[block], 0);
    Arrays.fill(ready[node], NEGATIVE_INFINITY);
    ready[node][block] = 0;
    return largest.holds(level.bytes[block]);
  }

  private void payTransfers(Level before, Level after, int node) {
    for (Net net : netsOf[node]) {
      for (int block = 1; block <= after.blocks; block++) {
        if (crosses(net, after, block) && !crosses(net, before, block)) {
          after.load[block] += net.cost();
        }
      }
    }
  }

  private static boolean crosses(Net net, Level level, int block) {
    long inside = level.nodes[block];
    return (net.pins() & inside) != 0 && (net.pins() & ~inside & ~level.undecided) != 0;
  }

  /** Times the blocks and raises the bound. Returns false if they form a cycle or never end. */
  private boolean schedule(Level level, int node) {
    int waiting = (1 << (level.blocks + 1)) - 2;
    while (waiting != 0) {
      int waitingBefore = waiting;
      for (int block = 1; block <= level.blocks; block++) {
        if ((waiting >> block & 1) != 0 && canStart(level, block, waiting)) {
          finish[block] = latest(level.delay, width * block, level.blocks) + level.load[block];
          waiting &= ~(1 << block);
        }
      }
      if (waiting == waitingBefore) {
        return false;
      }
    }
    double throughNode = latest(ready[node], 0, level.blocks) + remaining[node];
    double end = Math.max(latest(level.delay, 0, level.blocks), throughNode);
    level.bound = Math.max(level.bound, end);
    return Double.isFinite(end);
  }

  private boolean canStart(Level level, int block, int waiting) {
    for (int from = 1; from <= level.blocks; from++) {
      if ((waiting >> from & 1) != 0 && level.delay[width * block + from] >= 0) {
        return false;
      }
    }
    return true;
  }

  private double latest(double[] delays, int offset, int blocks) {
    double latest = 0;
    for (int from = 0; from <= blocks; from++) {
      if (delays[offset + from] >= 0) {
        latest = Math.max(latest, finish[from] + delays[offset + from]);
      }
    }
    return latest;
  }
}
