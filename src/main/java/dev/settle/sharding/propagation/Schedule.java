package dev.settle.sharding.propagation;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.sharding.DimensionSharding;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.program.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * One run of Shardy's schedule: for each priority, five stages, each until no op waits. The first
 * axis to reach a dimension stays, so every detail of the order is part of the answer.
 */
final class Schedule {
  private final Program program;
  private final @Nullable StepListener listener;
  private final OpInstance[] ops;
  private final ShardingCells cells;
  private final StepCache steps;
  private final Worklist worklist;
  private final DeadOps deadOps;

  Schedule(Program program, @Nullable StepListener listener, int @Nullable [] rank) {
    this.program = program;
    this.listener = listener;
    this.ops = program.ops().toArray(new OpInstance[0]);
    this.cells = new ShardingCells(program.valueCount());
    this.steps = new StepCache(ops, cells);
    this.worklist = new Worklist(program, ops, rank);
    this.deadOps = new DeadOps(program, ops, worklist);
  }

  Shardings run() {
    SortedMap<Integer, List<Integer>> held = new TreeMap<>();
    for (int value = 0; value < program.valueCount(); value++) {
      start(value, held);
    }
    runStages(0);
    for (Map.Entry<Integer, List<Integer>> round : held.entrySet()) {
      for (int value : round.getValue()) {
        release(value, round.getKey());
      }
      runStages(round.getKey());
    }
    new BorderTrimming(program, cells, listener).trim();
    return new Shardings(program, cells, deadOps.deleted());
  }

  /** Fills a value's cell, and lists the value under each later priority that it has. */
  private void start(int value, Map<Integer, List<Integer>> held) {
    Sharding annotation = program.annotation(value).orElse(null);
    if (annotation == null) {
      cells.set(value, cells.unreached(program.shape(value).size()));
      return;
    }
    cells.set(value, Priorities.hold(annotation));
    for (DimensionSharding dimension : annotation.dimensions()) {
      if (dimension.priority() > 0) {
        held.computeIfAbsent(dimension.priority(), priority -> new ArrayList<>()).add(value);
      }
    }
  }

  private void release(int value, int priority) {
    Sharding before = cells.get(value);
    Sharding after = Priorities.release(program.annotation(value).orElseThrow(), before, priority);
    if (cells.set(value, after) == ChangeResult.CHANGE && listener != null) {
      listener.activate(value, before, after);
    }
  }

  private void runStages(int priority) {
    for (int stage = 0; stage < ShardingRole.STAGES; stage++) {
      if (listener != null) {
        listener.begin(priority, stage);
      }
      stepAtResults(stage);
      worklist.fill();
      while (!worklist.isEmpty()) {
        visit(ops[worklist.pop()], stage);
      }
      stepAtResults(stage);
    }
  }

  private void stepAtResults(int stage) {
    for (int id = ops.length - program.results().size(); id < ops.length; id++) {
      if (steps.passesAxes(id)) {
        step(ops[id], stage);
      }
    }
  }

  private void visit(OpInstance op, int stage) {
    if (deadOps.deleteIfUnused(op) || !steps.passesAxes(op.id()) || op.kind() == Kind.RESULT) {
      return;
    }
    if (stage > 0
        || op.kind() == Kind.EDGE
        || op.role() == ShardingRole.BARRIER
        || deadOps.isOnlyUser(op)) {
      step(op, stage);
    }
  }

  private void step(OpInstance op, int stage) {
    int[] outcome = steps.outcome(op, stage);
    if (listener != null && outcome.length > 0) {
      report(op, outcome, listener);
    }
    for (int tensor = 0; tensor < outcome.length; tensor++) {
      if (outcome[tensor] != StepCache.UNCHANGED) {
        write(op, tensor, outcome[tensor]);
      }
    }
  }

  /**
   * A value that an op reads twice keeps the last write, even if that lacks an axis of the first.
   */
  private void write(OpInstance op, int tensor, int sharding) {
    int value = op.tensor(tensor);
    if (cells.set(value, sharding) == ChangeResult.NO_CHANGE) {
      return;
    }
    wake(value, op);
    if (program.group(value).notEmpty()) {
      // At the border of a manual computation, Shardy gives the group what the other side sees.
      Sharding written = cells.get(value);
      writeGroup(value, tensor < op.operandCount() ? written : op.towardOperands(written), op);
    }
  }

  private void writeGroup(int value, Sharding sharding, OpInstance op) {
    IntList group = program.group(value);
    for (int i = 0; i < group.size(); i++) {
      int member = group.get(i);
      if (member != value) {
        Sharding before = cells.get(member);
        if (cells.set(member, sharding) == ChangeResult.CHANGE && listener != null) {
          listener.groupWrite(value, member, before, cells.get(member));
        }
        wake(member, op);
      }
    }
  }

  private void wake(int value, OpInstance running) {
    if (running.kind() != Kind.RESULT) {
      worklist.pushNeighbours(value, running.id());
    }
  }

  private void report(OpInstance op, int[] outcome, StepListener to) {
    List<Sharding> before = steps.shardingsOf(op);
    List<Sharding> after = new ArrayList<>(before);
    for (int tensor = 0; tensor < outcome.length; tensor++) {
      if (outcome[tensor] != StepCache.UNCHANGED) {
        after.set(tensor, cells.sharding(outcome[tensor]));
      }
    }
    to.step(op, before, after);
  }
}
