package dev.settle.dataflow;

import dev.settle.dataflow.Equations.Update;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The solver's one loop. It knows only numbered nodes, their order and their equations, so it
 * serves both directions, op graphs and any other graph alike.
 *
 * <p>A node on no cycle is visited once. A component with a cycle is swept until nothing changes,
 * widening at its heads, and then swept again to narrow. Every cycle passes through a head, so only
 * heads need to join: any other member just takes what its equation gives.
 */
final class Fixpoint {
  /**
   * How often a head may change before it is widened, and again before it is narrowed. Most loops
   * settle by then, and a head that only inherited another's widened fact comes down with it.
   */
  private static final int DELAY = 3;

  /** How many visits pass between two looks at the thread's interrupt flag. */
  private static final int BATCH = 64;

  private final Schedule schedule;
  private final Equations<?>[] systems;
  private final int budget;
  private final Divergence divergence;

  /** The positions on cycles that were final after one visit. See {@link #isSteady}. */
  private final BitSet visitedOnce;

  // About the component being solved, by position less that of its first member.
  private final BitSet pending = new BitSet();
  private final BitSet widened = new BitSet();
  private int[] changes = {};

  private long visits;

  /** Prepares to solve several systems on the same nodes together. */
  Fixpoint(Schedule schedule, List<? extends Equations<?>> systems, int budget) {
    this.schedule = schedule;
    this.systems = systems.toArray(Equations<?>[]::new);
    this.budget = budget;
    this.visitedOnce = systems.get(0).visitedOnce;
    this.divergence = new Divergence(schedule, List.copyOf(systems));
  }

  /** Returns how many times a node has been visited. */
  long visits() {
    return visits;
  }

  /** Solves from bottom. */
  void solve() {
    int position = 0;
    while (position < schedule.size()) {
      int cycle = schedule.nextCycle(position);
      assign(position, cycle);
      position = cycle;
      if (cycle < schedule.size()) {
        position = schedule.cycleEnd(cycle);
        solveCycle(cycle, position);
      }
    }
  }

  /** Gives nodes their first facts, so there is nothing to compare them with. */
  private void assign(int start, int end) {
    for (int batch = start; batch < end; batch += BATCH) {
      SolverException.throwIfInterrupted();
      int batchEnd = Math.min(batch + BATCH, end);
      if (systems.length == 1) {
        systems[0].assignAll(schedule, batch, batchEnd);
      } else {
        for (int position = batch; position < batchEnd; position++) {
          visit(schedule.node(position), Update.ASSIGN);
        }
      }
    }
    visits += end - start;
  }

  private void solveCycle(int start, int end) {
    changes = new int[end - start];
    widened.clear();
    visitedOnce.set(start, end);
    firstRound(start, end);
    sweep(start, end, Update.WIDEN);
    pending.or(widened);
    Arrays.fill(changes, 0);
    sweep(start, end, Update.NARROW);
  }

  /** Visits every member. Only those that read a later one may have missed something. */
  private void firstRound(int start, int end) {
    int position = start;
    while (position < end) {
      int next = Math.min(schedule.nextLookingBack(position), end);
      assign(position, next);
      if (next < end) {
        visitMember(start, next, Update.WIDEN);
        pending.set(next - start);
      }
      position = next + 1;
    }
  }

  /** Visits pending members in order, round and round, until none is left. */
  private void sweep(int start, int end, Update atHead) {
    IntGraph readers = schedule.readers();
    int member = pending.nextSetBit(0);
    while (member >= 0) {
      pending.clear(member);
      int position = start + member;
      visitedOnce.clear(position);
      if (visitMember(start, position, atHead) == ChangeResult.CHANGE) {
        for (int edge = readers.start(position); edge < readers.end(position); edge++) {
          int reader = readers.neighbour(edge);
          if (reader < end) {
            pending.set(reader - start);
          }
        }
      }
      member = pending.nextSetBit(member + 1);
      if (member < 0) {
        member = pending.nextSetBit(0);
      }
    }
  }

  private ChangeResult visitMember(int start, int position, Update atHead) {
    if (visits++ % BATCH == 0) {
      SolverException.throwIfInterrupted();
    }
    int node = schedule.node(position);
    return schedule.isHead(position) ? visitHead(node, position - start, atHead) : reassign(node);
  }

  private ChangeResult visitHead(int node, int member, Update update) {
    boolean early = changes[member] < DELAY;
    Update exact = update == Update.WIDEN ? Update.JOIN : Update.LOWER;
    if (changes[member] > budget - Divergence.FACTS_SHOWN) {
      divergence.observe(node);
    }
    ChangeResult result = visit(node, early ? exact : update);
    if (result == ChangeResult.CHANGE) {
      changes[member]++;
      widened.set(member, !early);
      if (changes[member] > budget) {
        throw divergence.report(node, budget);
      }
    }
    return result;
  }

  /** A junction's readers look at its inputs one by one, so any change to those concerns them. */
  private ChangeResult reassign(int node) {
    ChangeResult result = visit(node, Update.ASSIGN);
    return schedule.isJunction(node) ? ChangeResult.CHANGE : result;
  }

  private ChangeResult visit(int node, Update update) {
    ChangeResult result = ChangeResult.NO_CHANGE;
    for (Equations<?> system : systems) {
      if (node < system.size()) {
        result = result.or(system.visit(node, update));
      }
    }
    return result;
  }

  /**
   * Brings a solution up to date after the equations of some nodes changed, and returns the nodes
   * whose facts did. It stops wherever a fact comes out as it was. A cycle that a change reaches is
   * solved again from bottom, because its members would keep each other's stale facts alive, unless
   * the change stays among {@link #isSteady} members.
   */
  IntArrayList repair(IntIterable dirty) {
    IntGraph readers = schedule.readers();
    IntArrayList positions = dirty.collectInt(schedule::position, new IntArrayList());
    // Counted from the first dirty position, the set is as small as the edit's effect.
    int base = positions.minIfEmpty(0);
    BitSet stale = new BitSet();
    positions.forEach(position -> stale.set(position - base));
    IntArrayList changedNodes = new IntArrayList();
    int next = stale.nextSetBit(0);
    while (next >= 0) {
      int position = base + next;
      boolean wholeCycle = schedule.isCyclic(position) && !isSteady(position);
      int start = wholeCycle ? schedule.cycleStart(position) : position;
      int end = wholeCycle ? schedule.cycleEnd(start) : position + 1;
      for (int changed : wholeCycle ? repairCycle(start, end) : repairNode(position)) {
        changedNodes.add(schedule.node(changed));
        for (int edge = readers.start(changed); edge < readers.end(changed); edge++) {
          if (readers.neighbour(edge) >= end) {
            stale.set(readers.neighbour(edge) - base);
          }
        }
      }
      next = stale.nextSetBit(end - base);
    }
    return changedNodes;
  }

  /**
   * Returns whether a member of a cycle can be repaired as if it were on none. That is so if the
   * facts that it read at its first visit were already final, and only later members read it.
   */
  private boolean isSteady(int position) {
    IntGraph readers = schedule.readers();
    for (int edge = readers.start(position); edge < readers.end(position); edge++) {
      if (readers.neighbour(edge) <= position) {
        return false;
      }
    }
    return visitedOnce.get(position);
  }

  /** Returns the position if its fact changed. */
  private int[] repairNode(int position) {
    SolverException.throwIfInterrupted();
    visits++;
    boolean changed = reassign(schedule.node(position)) == ChangeResult.CHANGE;
    return changed ? new int[] {position} : new int[0];
  }

  /** Returns the positions whose facts changed. */
  private int[] repairCycle(int start, int end) {
    List<IntPredicate> comparisons = new ArrayList<>();
    for (Equations<?> system : systems) {
      comparisons.add(system.forget(schedule, start, end));
    }
    solveCycle(start, end);
    IntPredicate changed = position -> schedule.isJunction(schedule.node(position));
    return IntStream.range(start, end)
        .filter(comparisons.stream().reduce(changed, IntPredicate::or))
        .toArray();
  }
}
