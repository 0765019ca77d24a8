package dev.settle.planning.search;

import dev.settle.planning.Dice;
import dev.settle.planning.Plan;
import dev.settle.planning.units.Units;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * One chain's current plan. A move shifts some units, and is then kept or undone. Subclasses follow
 * each shift to keep their objective up to date.
 */
abstract class State {
  private static final double LIGHTEST_OVERFLOW = 0.2;
  private static final double HEAVIEST_OVERFLOW = 20;
  private static final double REWEIGHING = 1.1;

  private static final double LEAST_PENALTY = 0.003;

  /** The share of moves that also take a set off the receiving device. */
  private static final double EXCHANGES = 0.5;

  /** The share of those in which that set goes to the giving device. */
  private static final double SWAPS = 0.6;

  final SearchGraph searchGraph;
  final Units units;
  final int[] device;

  private final double[] bytes;
  private final IntArrayList journal = new IntArrayList();
  private final Moves moves;

  /** An overflow of a whole device's memory costs this many times the objective. */
  private double overflowWeight = 1;

  State(SearchGraph searchGraph, Plan start) {
    this.searchGraph = searchGraph;
    units = searchGraph.units;
    device = units.gather(start);
    bytes = new double[searchGraph.kindOf.length];
    for (int unit = 0; unit < units.count; unit++) {
      bytes[device[unit]] += units.size[unit];
    }
    moves = new Moves(searchGraph, device);
  }

  /**
   * Returns what the annealing minimises: the objective, smoothed and with penalties. It may return
   * infinity as soon as the energy is known to exceed {@code limit}.
   */
  abstract double energy(double limit);

  /** Returns the true objective after {@link #energy}, or infinity if the plan does not fit. */
  abstract double value();

  /** Notes that a unit has just moved. */
  abstract void shifted(int unit, int from, int to);

  /** Makes a random move, and returns whether it changed anything. */
  boolean move(Dice dice) {
    return moveAround(moves.borderUnit(dice), dice);
  }

  /** Moves a connected set around a unit, and often another set off the device that receives it. */
  final boolean moveAround(int seed, Dice dice) {
    int from = device[seed];
    int to = moves.destination(seed, dice);
    IntArrayList first = moves.cluster(seed, to, dice);
    if (first.isEmpty()) {
      return false;
    }
    double work = moves.work(first, to);
    for (int i = 0; i < first.size(); i++) {
      journal.add(first.get(i));
      journal.add(from);
    }
    int other = dice.chance(EXCHANGES) ? moves.unitOn(to, dice) : -1;
    if (other >= 0) {
      int onward = dice.chance(SWAPS) ? from : moves.destination(other, dice);
      IntArrayList second = moves.counterweight(other, onward, work, dice);
      int firstEnd = journal.size();
      for (int i = 0; i < second.size(); i++) {
        journal.add(second.get(i));
        journal.add(to);
        shift(second.get(i), onward);
      }
      shiftAll(firstEnd, to);
    } else {
      shiftAll(journal.size(), to);
    }
    return true;
  }

  private void shiftAll(int journalEnd, int to) {
    for (int i = 0; i < journalEnd; i += 2) {
      shift(journal.get(i), to);
    }
  }

  private void shift(int unit, int to) {
    int from = device[unit];
    device[unit] = to;
    bytes[from] -= units.size[unit];
    bytes[to] += units.size[unit];
    shifted(unit, from, to);
  }

  /**
   * Makes overflow dearer if the plan overflows now, and otherwise cheaper. That keeps the chain
   * near the caps, where the good plans are. The energy must be asked for anew.
   */
  final void reweigh(boolean overflows) {
    overflowWeight =
        overflows
            ? Math.min(HEAVIEST_OVERFLOW, overflowWeight * REWEIGHING)
            : Math.max(LIGHTEST_OVERFLOW, overflowWeight / REWEIGHING);
  }

  /** Makes the last move final. */
  void keep() {
    journal.clear();
  }

  /** Takes the last move back. */
  void undo() {
    for (int i = 0; i < journal.size(); i += 2) {
      shift(journal.get(i), journal.get(i + 1));
    }
    journal.clear();
  }

  Plan plan() {
    return units.plan(device);
  }

  /** Returns the factor by which to raise the energy for memory overflow: 1 if there is none. */
  final double penalty() {
    return penalty(bytes);
  }

  final double penalty(double[] held) {
    double penalty = 1;
    for (int d = 0; d < held.length; d++) {
      double capacity = searchGraph.capacity[d];
      if (held[d] > capacity && !searchGraph.problem.device(d).holds(held[d])) {
        penalty += LEAST_PENALTY + overflowWeight * (held[d] - capacity) / Math.max(capacity, 1e-9);
      }
    }
    return penalty;
  }
}
