package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Dice;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Chooses what to move where. Moving one unit seldom helps where transfers are dear, so a move
 * takes a cluster: a connected set on one device, grown from a seed.
 */
final class Moves {
  private static final int TRIES_FOR_A_BORDER = 4;

  // The shares of the clusters that grow in each special way.
  private static final double ONE_WAY = 0.3;
  private static final double HEAVY_EDGES_ONLY = 0.4;

  private final SearchGraph searchGraph;
  private final int[] device;
  private final int deviceCount;
  private final IntArrayList cluster = new IntArrayList();
  private final boolean[] taken;

  /** Clusters have up to 2 to this power units. */
  private final int largestPower;

  Moves(SearchGraph searchGraph, int[] device) {
    this.searchGraph = searchGraph;
    this.device = device;
    deviceCount = searchGraph.kindOf.length;
    taken = new boolean[device.length];
    largestPower = Integer.SIZE - Integer.numberOfLeadingZeros(device.length / 6 + 4);
  }

  /** Returns a random unit, more likely one that has a neighbour on another device. */
  int borderUnit(Dice dice) {
    int unit = dice.below(device.length);
    for (int i = 1; i < TRIES_FOR_A_BORDER && neighbourDevice(unit, dice) == device[unit]; i++) {
      unit = dice.below(device.length);
    }
    return unit;
  }

  /** Returns a random unit on a device, or -1 if none turns up. */
  int unitOn(int wanted, Dice dice) {
    int found = -1;
    for (int i = 0; i < 6 * Math.min(deviceCount, 16); i++) {
      int unit = dice.below(device.length);
      if (device[unit] == wanted) {
        found = unit;
        if (neighbourDevice(unit, dice) != wanted || dice.chance(0.3)) {
          break;
        }
      }
    }
    return found;
  }

  /** Returns another device for a unit, most often that of a neighbour. */
  int destination(int unit, Dice dice) {
    int near = neighbourDevice(unit, dice);
    if (near != device[unit] && dice.chance(0.8)) {
      return near;
    }
    return (device[unit] + 1 + dice.below(deviceCount - 1)) % deviceCount;
  }

  private int neighbourDevice(int unit, Dice dice) {
    int[] neighbours = searchGraph.neighbours[unit];
    return device[neighbours.length == 0 ? unit : neighbours[dice.below(neighbours.length)]];
  }

  /** Returns a cluster of random size, most often small. The list is reused by the next call. */
  IntArrayList cluster(int seed, int to, Dice dice) {
    int power = Math.min(dice.below(largestPower + 1), dice.below(largestPower + 2));
    return grow(
        seed, to, 1 + dice.below(1 << power) + dice.below(1 << power), POSITIVE_INFINITY, dice);
  }

  /** Returns a cluster to take off a device that gains {@code work}, often of about that work. */
  IntArrayList counterweight(int seed, int to, double work, Dice dice) {
    return dice.chance(0.5)
        ? grow(seed, to, 2 << largestPower, work, dice)
        : cluster(seed, to, dice);
  }

  double work(IntArrayList units, int on) {
    double[] time = searchGraph.units.time[searchGraph.kindOf[on]];
    double work = 0;
    for (int i = 0; i < units.size(); i++) {
      work += time[units.get(i)];
    }
    return work;
  }

  /**
   * Grows breadth first. Following edges one way only tends to keep a pipeline acyclic, and
   * following only heavy edges ends the cluster where it is cheap to cut.
   */
  private IntArrayList grow(int seed, int to, int mostUnits, double mostWork, Dice dice) {
    boolean[] supported = searchGraph.units.supported[searchGraph.kindOf[to]];
    double[] time = searchGraph.units.time[searchGraph.kindOf[device[seed]]];
    double way = dice.fraction();
    boolean upstream = way >= ONE_WAY / 2;
    boolean downstream = way < 1 - ONE_WAY / 2;
    double lightest = dice.chance(HEAVY_EDGES_ONLY) ? someTraffic(seed, dice) : -1;
    cluster.clear();
    if (supported[seed]) {
      cluster.add(seed);
      taken[seed] = true;
    }
    double work = time[seed];
    for (int head = 0;
        head < cluster.size() && cluster.size() < mostUnits && work < mostWork;
        head++) {
      int unit = cluster.get(head);
      int[] neighbours = searchGraph.neighbours[unit];
      int first = upstream ? 0 : searchGraph.inDegree[unit];
      int count = (downstream ? neighbours.length : searchGraph.inDegree[unit]) - first;
      int offset = count > 1 ? dice.below(count) : 0;
      for (int i = 0; i < count && cluster.size() < mostUnits; i++) {
        int edge = first + (offset + i < count ? offset + i : offset + i - count);
        int next = neighbours[edge];
        boolean joins = !taken[next] && device[next] == device[seed] && supported[next];
        if (joins
            && searchGraph.traffic[unit][edge] > lightest
            && work + time[next] / 2 < mostWork) {
          cluster.add(next);
          taken[next] = true;
          work += time[next];
        }
      }
    }
    for (int i = 0; i < cluster.size(); i++) {
      taken[cluster.get(i)] = false;
    }
    return cluster;
  }

  /** Returns the traffic of a random edge, at the seed or anywhere. */
  private double someTraffic(int seed, Dice dice) {
    double[] edges = searchGraph.traffic[dice.chance(0.5) ? seed : dice.below(device.length)];
    return edges.length == 0 ? -1 : edges[dice.below(edges.length)];
  }
}
