package dev.settle.sharding.order;

import dev.settle.dataflow.Solver;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.Passage;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.Subset;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Uses;
import dev.settle.sharding.propagation.Priorities;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.propagation.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Follows Shardy's schedule with a set of shardings for each value, in place of one order of ops.
 * Each stage is two fixpoints on the solver: {@link ReachableShardings}, then {@link
 * SettledShardings}. A value that ends with one sharding has it in every order.
 */
final class CandidateShardings {
  private final Solver solver;
  private final Program program;
  private final Shardings actual;
  private final RuleGraph network;
  private final LiftedStep steps;
  private final List<Subset<Integer>> possible = new ArrayList<>();

  CandidateShardings(Shardings actual, Solver solver) {
    this.solver = solver;
    this.program = actual.program();
    this.actual = actual;
    this.network = new RuleGraph(program);
    this.steps = network.steps();
    Map<Integer, Subset<Integer>> unannotated = new HashMap<>();
    for (int value = 0; value < program.valueCount(); value++) {
      Subset<Integer> open =
          unannotated.computeIfAbsent(
              actual.of(value).rank(), rank -> only(Sharding.open(Mesh.EMPTY, rank)));
      possible.add(program.annotation(value).map(Priorities::hold).map(this::only).orElse(open));
    }
    ChangeLog log = new ChangeLog(network);
    Propagation.run(program, log);
    int done = 0;
    for (int priority : priorities()) {
      release(priority);
      for (int stage = 0; stage < ShardingRole.STAGES; stage++) {
        stepResults(stage);
        solve(stage, runs(stage, done == 0), log.changedIn(done));
        stepResults(stage);
        done++;
      }
    }
  }

  /** Returns the values that may end with different axes in different orders. */
  BitSet undecided() {
    BitSet undecided = new BitSet();
    for (int value = 0; value < program.valueCount(); value++) {
      Subset<Integer> ends = possible.get(network.node(value));
      if (isUndecided(ends)) {
        undecided.set(value, ends.isAll() || ends.elements().collect(this::text).size() > 1);
      }
    }
    return undecided;
  }

  private static boolean isUndecided(Subset<Integer> shardings) {
    return shardings.isAll() || shardings.size() > 1;
  }

  private Subset<Integer> only(Sharding sharding) {
    return Subset.of(steps.number(sharding));
  }

  private String text(int sharding) {
    return steps.sharding(sharding).toString(true);
  }

  /**
   * Few nodes change in any one stage, so this first solves for those that the order of the text
   * changed. If no op could then change any other, that is the solution for all.
   */
  private void solve(int number, Stage.Runs[] runs, BitSet changed) {
    IntPredicate likely = node -> changed.get(node) || isUndecided(possible.get(node));
    Stage stage = new Stage(network, number, runs, possible, likely);
    IntFunction<Subset<Integer>> reachable = solver.solve(new ReachableShardings(stage));
    if (!stage.isClosedUnderSteps(program.ops(), reachable)) {
      stage = new Stage(network, number, runs, possible, node -> true);
      reachable = solver.solve(new ReachableShardings(stage));
    }
    IntFunction<Subset<Integer>> settled = solver.solve(new SettledShardings(stage, reachable));
    for (int node = 0; node < possible.size(); node++) {
      possible.set(node, settled.apply(node));
    }
  }

  private SortedSet<Integer> priorities() {
    SortedSet<Integer> priorities = new TreeSet<>(List.of(0));
    for (int value = 0; value < program.valueCount(); value++) {
      program
          .annotation(value)
          .ifPresent(
              s -> s.dimensions().forEach(dimension -> priorities.add(dimension.priority())));
    }
    return priorities;
  }

  private void release(int priority) {
    for (int value = 0; value < program.valueCount(); value++) {
      Sharding annotation = program.annotation(value).orElse(null);
      if (annotation != null && !possible.get(value).isAll()) {
        Subset<Integer> released = Subset.empty();
        for (int held : possible.get(value).elements()) {
          Sharding next = Priorities.release(annotation, steps.sharding(held), priority);
          released = released.with(steps.number(next));
        }
        possible.set(value, released);
      }
    }
  }

  /** These steps come in the order of the function's results, which no reordering changes. */
  private void stepResults(int stage) {
    for (OpInstance op : program.ops()) {
      if (op.kind() == OpInstance.Kind.RESULT && op.rule().isPresent()) {
        List<Subset<Integer>> after =
            steps.apply(op, stage, network.tensors(op, possible::get)).byTensor();
        for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
          if (!network.isClosed(possible.get(network.node(op, tensor)))) {
            possible.set(network.node(op, tensor), after.get(tensor));
          }
        }
      }
    }
  }

  private Stage.Runs[] runs(int stage, boolean isFirst) {
    return program.ops().stream().map(op -> runs(op, stage, isFirst)).toArray(Stage.Runs[]::new);
  }

  /** Unused ops are deleted during the first stage, and count as uses until then. */
  private Stage.Runs runs(OpInstance op, int stage, boolean isFirst) {
    if (op.kind() == OpInstance.Kind.RESULT || !passesAxes(op, stage)) {
      return Stage.Runs.NEVER;
    }
    if (actual.isDead(op)) {
      boolean hasUsers =
          IntStream.range(0, op.resultCount())
              .anyMatch(result -> !program.users(op.result(result)).isEmpty());
      return isFirst && hasUsers ? Stage.Runs.SOMETIMES : Stage.Runs.NEVER;
    }
    if (stage > 0 || op.kind() == OpInstance.Kind.EDGE || op.role() == ShardingRole.BARRIER) {
      return Stage.Runs.ALWAYS;
    }
    if (sharesOperand(op, user -> !actual.isDead(user))) {
      return Stage.Runs.NEVER;
    }
    return isFirst && sharesOperand(op, user -> true) ? Stage.Runs.SOMETIMES : Stage.Runs.ALWAYS;
  }

  private static boolean passesAxes(OpInstance op, int stage) {
    for (Factor factor : op.rule().map(ShardingRule::factors).orElse(List.of())) {
      if (Step.passage(op, stage, factor) != Passage.NONE) {
        return true;
      }
    }
    return false;
  }

  private boolean sharesOperand(OpInstance op, Predicate<OpInstance> counts) {
    Uses uses = program.uses();
    for (int operand = 0; operand < op.operandCount(); operand++) {
      int definition = uses.definitionAt(op.id(), operand);
      int count = 0;
      for (int use = uses.start(definition); use < uses.end(definition) && count < 2; use++) {
        count += counts.test(program.ops().get(uses.holder(use))) ? 1 : 0;
      }
      if (count > 1 && actual.of(op.operand(operand)).rank() > 0) {
        return true;
      }
    }
    return false;
  }
}
