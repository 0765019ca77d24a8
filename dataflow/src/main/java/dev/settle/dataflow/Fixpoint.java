package dev.settle.dataflow;

import dev.settle.dataflow.Equations.Update;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The solver's one loop. It knows only numbered nodes, their order and their equations, so it
 * serves both directions, op graphs and any other graph alike.
 *
 * <p>A node on no cycle is visited once. A component with a cycle is swept until nothing changes,
 * widening at its heads, and then swept again to narrow.
 */
final class Fixpoint {
  /** How often a head may change before it is widened. Most loops settle by then. */
  private static final int WIDENING_DELAY = 3;

  /** How many visits pass between two looks at the thread's interrupt flag. */
  private static final int BATCH = 64;

  private final Schedule schedule;
  private final List<Equations<?>> systems;
  private final int budget;
  private final Divergence divergence;

  // About the component being solved, by position less that of its first member.
  private final BitSet pending = new BitSet();
  private final BitSet widened = new BitSet();
  private int[] changes = {};

  private long visits;

  /** Prepares to solve several systems on the same nodes together. */
  Fixpoint(Schedule schedule, List<? extends Equations<?>> systems, int budget) {
    this.schedule = schedule;
    this.systems = List.copyOf(systems);
    this.budget = budget;
    this.divergence = new Divergence(schedule, this.systems);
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
      while (position < cycle) {
        int end = Math.min(position + BATCH, cycle);
        assign(position, end);
        position = end;
      }
      if (cycle < schedule.size()) {
        position = schedule.cycleEnd(cycle);
        solveCycle(cycle, position);
      }
    }
  }

  private void assign(int start, int end) {
    SolverException.throwIfInterrupted();
    visits += end - start;
    if (systems.size() > 1) {
      for (int position = start; position < end; position++) {
        visit(schedule.node(position), Update.ASSIGN);
      }
      return;
    }
    // The common case, with no comparison to an old fact.
    Equations<?> system = systems.get(0);
    int position = start;
    try {
      for (; position < end; position++) {
        system.assign(schedule.node(position));
      }
    } catch (RuntimeException failure) {
      throw SolverException.failed(system.name, system.describe(schedule.node(position)), failure);
    }
  }

  private void solveCycle(int start, int end) {
    changes = new int[end - start];
    widened.clear();
    pending.set(0, end - start);
    sweep(start, end, Update.JOIN, Update.WIDEN);
    pending.or(widened);
    Arrays.fill(changes, 0);
    sweep(start, end, Update.ASSIGN, Update.NARROW);
  }

  /** Visits pending members in order, round and round, until none is left. */
  private void sweep(int start, int end, Update inBody, Update atHead) {
    Digraph readers = schedule.readers().of();
    IntArrayList positions = schedule.readers().positions();
    int member = pending.nextSetBit(0);
    while (member >= 0) {
      pending.clear(member);
      int node = schedule.node(start + member);
      if (visits++ % BATCH == 0) {
        SolverException.throwIfInterrupted();
      }
      ChangeResult result =
          schedule.isHead(start + member) ? visitHead(node, member, atHead) : pass(node, inBody);
      if (result == ChangeResult.CHANGE) {
        for (int edge = readers.start(node); edge < readers.end(node); edge++) {
          int reader = positions.get(readers.neighbour(edge));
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

  private ChangeResult visitHead(int node, int member, Update update) {
    boolean early = update == Update.WIDEN && changes[member] < WIDENING_DELAY;
    if (changes[member] > budget - Divergence.FACTS_SHOWN) {
      divergence.observe(node);
    }
    ChangeResult result = visit(node, early ? Update.JOIN : update);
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
  private ChangeResult pass(int node, Update update) {
    if (schedule.isJunction(node)) {
      visit(node, Update.ASSIGN);
      return ChangeResult.CHANGE;
    }
    return visit(node, update);
  }

  private ChangeResult visit(int node, Update update) {
    ChangeResult result = ChangeResult.NO_CHANGE;
    for (int i = 0; i < systems.size(); i++) {
      Equations<?> system = systems.get(i);
      if (node < system.size()) {
        result = result.or(system.visit(node, update));
      }
    }
    return result;
  }

  /**
   * Brings a solution up to date after the equations of some nodes changed, and returns the nodes
   * whose facts did. It stops wherever a fact comes out as it was. A cycle that a change reaches is
   * solved again from bottom, because its members would keep each other's stale facts alive.
   */
  IntArrayList repair(IntIterable dirty) {
    Digraph readers = schedule.readers().of();
    IntArrayList positions = schedule.readers().positions();
    BitSet stale = new BitSet(schedule.size());
    dirty.forEach(node -> stale.set(positions.get(node)));
    IntArrayList changed = new IntArrayList();
    int position = stale.nextSetBit(0);
    while (position >= 0) {
      int known = changed.size();
      position = repairAt(position, changed);
      for (int i = known; i < changed.size(); i++) {
        int node = changed.get(i);
        for (int edge = readers.start(node); edge < readers.end(node); edge++) {
          stale.set(positions.get(readers.neighbour(edge)));
        }
      }
      position = stale.nextSetBit(position);
    }
    return changed;
  }

  /** Solves the component at a position again, and returns the position after it. */
  private int repairAt(int position, IntArrayList changed) {
    SolverException.throwIfInterrupted();
    if (!schedule.isCyclic(position)) {
      visits++;
      if (pass(schedule.node(position), Update.ASSIGN) == ChangeResult.CHANGE) {
        changed.add(schedule.node(position));
      }
      return position + 1;
    }
    int start = schedule.cycleStart(position);
    int end = schedule.cycleEnd(start);
    List<List<?>> before = new ArrayList<>();
    for (int member = start; member < end; member++) {
      int node = schedule.node(member);
      before.add(factsAt(node));
      systems.stream().filter(system -> node < system.size()).forEach(system -> system.reset(node));
    }
    solveCycle(start, end);
    for (int member = start; member < end; member++) {
      int node = schedule.node(member);
      if (schedule.isJunction(node) || !factsAt(node).equals(before.get(member - start))) {
        changed.add(node);
      }
    }
    return end;
  }

  private List<?> factsAt(int node) {
    List<Object> facts = new ArrayList<>(systems.size());
    for (Equations<?> system : systems) {
      if (node < system.size()) {
        facts.add(system.get(node));
      }
    }
    return facts;
  }
}
