package dev.settle.dataflow.engine;

import dev.settle.dataflow.engine.Equations.Update;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The solver's one loop. It knows only numbered variables, their order and their equations, so it
 * serves forward, backward and two-way problems, sparse or dense.
 *
 * <p>A variable on no cycle is visited once. A component with a cycle is swept upward until nothing
 * changes, widening at its heads. If a head was widened, it is then swept downward to narrow.
 */
public final class Fixpoint implements Repairable {
  /**
   * How often a head may change before it is widened, and again before it is narrowed. Most loops
   * settle by then, and a head that only inherited another's widened fact comes down with it.
   */
  private static final int DELAY = 3;

  /** How many visits pass between two looks at the thread's interrupt flag. */
  private static final int BATCH = 64;

  /** A direction in which to sweep a cycle, as the update that each kind of member gets. */
  private enum Phase {
    ASCENT(Update.JOIN, Update.JOIN, Update.WIDEN),
    DESCENT(Update.RECOMPUTE, Update.LOWER, Update.NARROW);

    final Update atOthers;
    final Update atHeads;
    final Update atHeadsAfterDelay;

    Phase(Update atOthers, Update atHeads, Update atHeadsAfterDelay) {
      this.atOthers = atOthers;
      this.atHeads = atHeads;
      this.atHeadsAfterDelay = atHeadsAfterDelay;
    }
  }

  private final EquationSystem system;
  private final Schedule schedule;
  private final int budget;
  private final Divergence divergence;

  /** Whether each position on a cycle was final after one visit. See {@link #isSteady}. */
  private boolean[] visitedOnce = {};

  // About the component being solved, by position less that of its first member.
  private final BitSet pending = new BitSet();
  private final BitSet widened = new BitSet();
  private int[] changes = {};

  private long visits;

  /** Prepares to solve a system, in the order that it, or one of its shape, gave. */
  public Fixpoint(EquationSystem system, Schedule schedule, Options options) {
    OptionalLong seed = options.shuffleSeed();
    this.system = system;
    this.schedule = seed.isPresent() ? schedule.shuffled(seed.getAsLong(), system) : schedule;
    this.budget = options.budget();
    this.divergence = new Divergence(system, this.schedule, budget);
  }

  @Override
  public EquationSystem system() {
    return system;
  }

  /** Returns how many times a variable has been visited. */
  public long visits() {
    return visits;
  }

  /** Solves from bottom. */
  public void solve() {
    int position = 0;
    while (position < schedule.size()) {
      int cycle = schedule.nextCycle(position);
      initialize(position, cycle);
      position = cycle;
      if (cycle < schedule.size()) {
        position = schedule.cycleEnd(cycle);
        solveCycle(cycle, position);
      }
    }
  }

  private void initialize(int start, int end) {
    for (int batch = start; batch < end; batch += BATCH) {
      Failures.throwIfInterrupted();
      system.initialize(schedule, batch, Math.min(batch + BATCH, end));
    }
    visits += end - start;
  }

  private void solveCycle(int start, int end) {
    int size = end - start;
    if (changes.length < size) {
      changes = new int[size];
    }
    if (visitedOnce.length < end) {
      visitedOnce = new boolean[schedule.size()];
    }
    Arrays.fill(changes, 0, size, 0);
    Arrays.fill(visitedOnce, start, end, true);
    widened.clear();
    pending.clear();
    // This bit ends each round. It also keeps the set from shrinking and growing at each visit.
    pending.set(size);
    firstRound(start, end);
    sweep(start, end, Phase.ASCENT);
    pending.or(widened);
    Arrays.fill(changes, 0, size, 0);
    sweep(start, end, Phase.DESCENT);
  }

  /** Visits every member. Only those that read a later one may have missed something. */
  private void firstRound(int start, int end) {
    int position = start;
    while (position < end) {
      int next = Math.min(schedule.nextLookingBack(position), end);
      initialize(position, next);
      if (next < end) {
        visitMember(start, next, Phase.ASCENT);
        pending.set(next - start);
      }
      position = next + 1;
    }
  }

  /** Visits pending members in order, round and round, until none is left. */
  private void sweep(int start, int end, Phase phase) {
    IntGraph readers = schedule.readers();
    int size = end - start;
    int member = pending.nextSetBit(0);
    // A fact that travels against the order takes a round for each step, so rounds skip ahead.
    int nextRound = size;
    while (member < size) {
      pending.clear(member);
      int position = start + member;
      visitedOnce[position] = false;
      if (visitMember(start, position, phase) == ChangeResult.CHANGE) {
        for (int edge = readers.start(position); edge < readers.end(position); edge++) {
          int reader = readers.neighbour(edge);
          if (reader < end) {
            pending.set(reader - start);
            nextRound = Math.min(nextRound, reader - start);
          }
        }
      }
      member = pending.nextSetBit(member + 1);
      if (member == size) {
        member = pending.nextSetBit(nextRound);
        nextRound = size;
      }
    }
  }

  private ChangeResult visitMember(int start, int position, Phase phase) {
    if (visits++ % BATCH == 0) {
      Failures.throwIfInterrupted();
    }
    int variable = schedule.variable(position);
    return schedule.isHead(position)
        ? visitHead(variable, position - start, phase)
        : system.visit(variable, phase.atOthers);
  }

  private ChangeResult visitHead(int variable, int member, Phase phase) {
    boolean isLate = changes[member] >= DELAY;
    ChangeResult result = system.visit(variable, isLate ? phase.atHeadsAfterDelay : phase.atHeads);
    if (result == ChangeResult.CHANGE) {
      widened.set(member, isLate);
      divergence.noteChange(variable, ++changes[member]);
    }
    return result;
  }

  /** Returns whether a variable depends on itself. */
  public boolean isOnCycle(int variable) {
    return schedule.isCyclic(schedule.position(variable));
  }

  /** Returns a variable's place in the order of visits. */
  public int position(int variable) {
    return schedule.position(variable);
  }

  /**
   * Returns, for each variable, the first position of its component, or -1 if it is on no cycle.
   */
  public int[] cycleStarts() {
    int[] starts = new int[schedule.size()];
    Arrays.fill(starts, -1);
    int start = schedule.nextCycle(0);
    while (start < schedule.size()) {
      int end = schedule.cycleEnd(start);
      for (int position = start; position < end; position++) {
        starts[schedule.variable(position)] = start;
      }
      start = schedule.nextCycle(end);
    }
    return starts;
  }

  /** Returns whether the facts that a variable read at its first visit were already final. */
  public boolean wasVisitedOnce(int variable) {
    return !isOnCycle(variable) || visitedOnce[position(variable)];
  }

  /** Returns, for each variable, those that it reads. */
  public IntGraph inputs() {
    return schedule.inputs();
  }

  @Override
  public void addReaders(int variable, IntArrayList to) {
    IntGraph readers = schedule.readers();
    int position = schedule.position(variable);
    for (int edge = readers.start(position); edge < readers.end(position); edge++) {
      to.add(schedule.variable(readers.neighbour(edge)));
    }
  }

  /**
   * Brings a solution up to date after the equations of some variables changed, and returns those
   * whose facts did. It stops wherever a fact comes out as it was. A cycle that a change reaches is
   * solved again from bottom, because its members would keep each other's stale facts alive, unless
   * the change stays among {@link #isSteady} members.
   */
  @Override
  public IntArrayList repair(IntIterable dirty) {
    IntGraph readers = schedule.readers();
    IntArrayList positions = dirty.collectInt(schedule::position, new IntArrayList());
    // Counted from the first dirty position, the set is as small as the edit's effect.
    int base = positions.minIfEmpty(0);
    BitSet stale = new BitSet();
    positions.forEach(position -> stale.set(position - base));
    IntArrayList changedVariables = new IntArrayList();
    int next = stale.nextSetBit(0);
    while (next >= 0) {
      int position = base + next;
      boolean wholeCycle = schedule.isCyclic(position) && !isSteady(position);
      int start = wholeCycle ? schedule.cycleStart(position) : position;
      int end = wholeCycle ? schedule.cycleEnd(start) : position + 1;
      for (int changed :
          wholeCycle
              ? solveAgain(start, end, () -> solveCycle(start, end))
              : repairVariable(position)) {
        changedVariables.add(schedule.variable(changed));
        for (int edge = readers.start(changed); edge < readers.end(changed); edge++) {
          if (readers.neighbour(edge) >= end) {
            stale.set(readers.neighbour(edge) - base);
          }
        }
      }
      next = stale.nextSetBit(end - base);
    }
    return changedVariables;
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
    return position < visitedOnce.length && visitedOnce[position];
  }

  /** Returns the position if its fact changed. */
  private int[] repairVariable(int position) {
    visits++;
    ChangeResult result = system.recompute(schedule.variable(position));
    return result == ChangeResult.CHANGE ? new int[] {position} : new int[0];
  }

  /** Forgets all facts, solves from bottom, and returns the variables whose facts changed. */
  public IntArrayList solveAgain() {
    return new IntArrayList(solveAgain(0, schedule.size(), this::solve))
        .collectInt(schedule::variable, new IntArrayList());
  }

  /** Returns the positions whose facts changed. */
  private int[] solveAgain(int start, int end, Runnable solve) {
    List<Object> before = new ArrayList<>(end - start);
    for (int position = start; position < end; position++) {
      int variable = schedule.variable(position);
      before.add(system.analysis(variable).forget(system.node(variable)));
    }
    solve.run();
    IntArrayList changed = new IntArrayList();
    for (int position = start; position < end; position++) {
      int variable = schedule.variable(position);
      Object fact = system.analysis(variable).get(system.node(variable));
      if (system.isJoinNode(variable) || !fact.equals(before.get(position - start))) {
        changed.add(position);
      }
    }
    return changed.toArray();
  }
}
