package dev.settle.planning.bounds;

import dev.settle.planning.bounds.FractionalCover.Column;
import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The Pareto fronts of one run of {@link CutKnapsack}, numbered as they are closed. A point has a
 * load, a fraction of memory and a weight. A front has at most one point in each cell of a {@link
 * Grid}, in the order of the cells.
 *
 * <p>In a search, a cell keeps one of its points, so each point is a real set of units. In a proof,
 * it keeps their least load, least memory and most weight, so each set has a point that is no
 * worse.
 */
final class Fronts {
  /** Points in parallel arrays, as there may be millions. */
  private static final class Points {
    double[] load = {};
    double[] memory = {};
    double[] weight = {};

    /** The two points that each sums. If the first is none, the second is a unit or none. */
    int[] first = {};

    int[] second = {};

    void reserve(int count) {
      if (count > load.length) {
        int capacity = Math.max(count, 2 * load.length);
        load = Arrays.copyOf(load, capacity);
        memory = Arrays.copyOf(memory, capacity);
        weight = Arrays.copyOf(weight, capacity);
        first = Arrays.copyOf(first, capacity);
        second = Arrays.copyOf(second, capacity);
      }
    }

    void set(int point, double itsLoad, double itsMemory, double itsWeight, int a, int b) {
      load[point] = itsLoad;
      memory[point] = itsMemory;
      weight[point] = itsWeight;
      first[point] = a;
      second[point] = b;
    }

    /** Lowers a point's load and memory to those of another, where they are higher. */
    void relax(int point, double otherLoad, double otherMemory) {
      load[point] = Math.min(load[point], otherLoad);
      memory[point] = Math.min(memory[point], otherMemory);
    }
  }

  private static final int MOST_POINTS = 1 << 21;
  private static final int NONE = -1;

  private final Points points = new Points();
  private int count;

  /** Where each front starts, and where the last ends. */
  private final IntArrayList starts = new IntArrayList();

  /** The front that is being made, by cell, and a bit for each cell that has a point. */
  private final Points cells = new Points();

  private long[] occupied = {};
  private int lowestWord;
  private int highestWord;

  /** By row, the heaviest point that {@link #close} has kept there or in a lower row. */
  private int[] heaviestUpTo = {};

  private Grid grid = new Grid(1, 1, 1);
  private double columnsPerLoad;
  private boolean proving;
  private double priceOfLoad;
  private double priceOfMemory;

  /**
   * Starts a search, in which a cell keeps its best point, if a whole device costs {@code price}.
   */
  void startSearch(Grid newGrid, double price) {
    start(newGrid);
    proving = false;
    priceOfLoad = price / grid.limit();
    priceOfMemory = grid.rows() == 1 ? 0 : price / 4;
  }

  void startProof(Grid newGrid) {
    start(newGrid);
    proving = true;
  }

  private void start(Grid newGrid) {
    grid = newGrid;
    columnsPerLoad = grid.columns() / grid.limit();
    count = 0;
    starts.clear();
    starts.add(0);
    cells.reserve(grid.cells());
    heaviestUpTo = new int[grid.rows()];
    occupied = new long[grid.cells() / Long.SIZE + 1];
    lowestWord = occupied.length;
    highestWord = NONE;
  }

  void offerLoad(double load) {
    offer(load, 0, 0, NONE, NONE);
  }

  void offerUnit(int unit, double time, double memory, double weight) {
    offer(time, memory, weight, NONE, unit);
  }

  /** Offers each sum of a point of one front and a point of another. Returns the steps taken. */
  long offerSums(int left, int right) {
    double[] load = points.load;
    double[] memory = points.memory;
    double[] weight = points.weight;
    int leftEnd = starts.get(left + 1);
    int rightStart = starts.get(right);
    int rightEnd = starts.get(right + 1);
    // Loads rise from column to column, but not within one.
    double beyond = grid.limit() + 2 / columnsPerLoad;
    long steps = 8;
    for (int a = starts.get(left); a < leftEnd; a++) {
      int b = rightStart;
      for (; b < rightEnd && load[a] + load[b] <= beyond; b++) {
        offer(load[a] + load[b], memory[a] + memory[b], weight[a] + weight[b], a, b);
      }
      steps += b - rightStart + 1;
    }
    // A grid with rows does not fit in the processor's cache.
    return grid.rows() == 1 ? steps : 2 * steps;
  }

  private void offer(double load, double memory, double weight, int a, int b) {
    if (!grid.contains(load, memory)) {
      return;
    }
    // The empty set has a column and a row of its own, so that no search loses it.
    int column = load == 0 ? 0 : 1 + (int) (load * columnsPerLoad);
    int cell = column * grid.rows() + row(memory);
    int word = cell / Long.SIZE;
    if ((occupied[word] & (1L << cell)) == 0) {
      occupied[word] |= 1L << cell;
      lowestWord = Math.min(lowestWord, word);
      highestWord = Math.max(highestWord, word);
      cells.set(cell, load, memory, weight, a, b);
    } else if (proving) {
      cells.relax(cell, load, memory);
      if (weight > cells.weight[cell]) {
        cells.set(cell, cells.load[cell], cells.memory[cell], weight, a, b);
      }
    } else if (profit(load, memory, weight)
        > profit(cells.load[cell], cells.memory[cell], cells.weight[cell])) {
      cells.set(cell, load, memory, weight, a, b);
    }
  }

  private double profit(double load, double memory, double weight) {
    return weight - priceOfLoad * load - priceOfMemory * memory;
  }

  private int row(double memory) {
    int top = grid.rows() - 1;
    return top == 0 || memory == 0 ? 0 : Math.min(1 + (int) (memory * top), top);
  }

  /** Makes a front of what was offered since the last. Returns the steps taken. */
  long close() {
    Arrays.fill(heaviestUpTo, NONE);
    long steps = grid.rows() / 16L + Math.max(0, highestWord - lowestWord) / 4L;
    for (int word = lowestWord; word <= highestWord; word++) {
      for (long bits = occupied[word]; bits != 0; bits &= bits - 1) {
        keepUnlessDominated(word * Long.SIZE + Long.numberOfTrailingZeros(bits));
        steps += 3;
      }
      occupied[word] = 0;
    }
    lowestWord = occupied.length;
    highestWord = NONE;
    starts.add(count);
    return steps;
  }

  private void keepUnlessDominated(int cell) {
    double load = cells.load[cell];
    double memory = cells.memory[cell];
    double weight = cells.weight[cell];
    int row = row(memory);
    if (isLighter(heaviestUpTo[row], weight)) {
      points.reserve(count + 1);
      points.set(count, load, memory, weight, cells.first[cell], cells.second[cell]);
      for (; row < grid.rows() && isLighter(heaviestUpTo[row], weight); row++) {
        heaviestUpTo[row] = count;
      }
      count++;
    } else if (proving) {
      // The heavier point may be worse than this one by a part of a cell.
      points.relax(heaviestUpTo[row], load, memory);
    }
  }

  private boolean isLighter(int point, double weight) {
    return point == NONE || points.weight[point] < weight;
  }

  /** Returns whether another front might pass the limit on points. */
  boolean isFull() {
    return count + grid.cells() > MOST_POINTS;
  }

  /** Returns the loads and weights of the last front. */
  WeightByLoad last() {
    int start = starts.get(starts.size() - 2);
    return new WeightByLoad(
        Arrays.copyOfRange(points.load, start, count),
        Arrays.copyOfRange(points.weight, start, count));
  }

  /**
   * Returns the set behind the heaviest point of the last front within a limit. It has its own load
   * and memory, which in a proof may be above those of the point.
   */
  Column heaviestWithin(double limit) {
    int heaviest = NONE;
    for (int point = starts.get(starts.size() - 2); point < count; point++) {
      if (points.load[point] <= limit && isLighter(heaviest, points.weight[point])) {
        heaviest = point;
      }
    }
    IntArrayList units = new IntArrayList();
    double load = 0;
    double memory = 0;
    IntArrayList pending = IntArrayList.newListWith(heaviest);
    while (pending.notEmpty()) {
      int point = pending.removeAtIndex(pending.size() - 1);
      if (points.first[point] != NONE) {
        pending.add(points.first[point]);
        pending.add(points.second[point]);
        continue;
      }
      load += points.load[point];
      memory += points.memory[point];
      if (points.second[point] != NONE) {
        units.add(points.second[point]);
      }
    }
    return new Column(units.toSortedArray(), load, memory);
  }
}
