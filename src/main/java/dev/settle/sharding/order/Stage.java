package dev.settle.sharding.order;

import dev.settle.lattice.Subset;
import dev.settle.sharding.program.OpInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One stage of the schedule, as the analyses see it: the ops that run, and how it starts. */
final class Stage {
  /** Whether an op takes its step in a stage. */
  enum Runs {
    NEVER,
    /** Only in some orders, since that depends on when unused ops are deleted. */
    SOMETIMES,
    ALWAYS
  }

  private record Visit(List<Subset<Integer>> tensors, LiftedStep.Outcomes outcomes) {}

  private final RuleGraph network;
  private final int number;
  private final Runs[] runs;
  private final List<Subset<Integer>> start;
  private final List<List<OpInstance>> writers;

  /** Each op's last step, since all its nodes ask in turn and mostly with the same facts. */
  private final @Nullable Visit[] lastVisits;

  /** Describes a stage in which only the {@code moving} nodes may change. */
  Stage(
      RuleGraph network,
      int number,
      Runs[] runs,
      List<Subset<Integer>> start,
      IntPredicate moving) {
    this.network = network;
    this.number = number;
    this.runs = runs;
    this.start = start;
    this.lastVisits = new Visit[runs.length];
    this.writers = new ArrayList<>(start.size());
    for (int node = 0; node < start.size(); node++) {
      boolean isFixed = !moving.test(node) || network.isClosed(start.get(node));
      writers.add(isFixed ? List.of() : running(network.opsAt(node)));
    }
  }

  private List<OpInstance> running(List<OpInstance> ops) {
    List<OpInstance> running = new ArrayList<>(ops.size());
    for (OpInstance op : ops) {
      if (runs(op) != Runs.NEVER) {
        running.add(op);
      }
    }
    return running;
  }

  RuleGraph network() {
    return network;
  }

  int size() {
    return start.size();
  }

  /** Returns the shardings that a node may have when the stage begins. */
  Subset<Integer> start(int node) {
    return start.get(node);
  }

  Runs runs(OpInstance op) {
    return runs[op.id()];
  }

  /** Returns the ops that may change a node in this stage. */
  List<OpInstance> writers(int node) {
    return writers.get(node);
  }

  /** Lists the nodes of all the {@link #writers} of a node. */
  void neighbours(int node, IntConsumer to) {
    for (OpInstance op : writers(node)) {
      for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
        to.accept(network.node(op, tensor));
      }
    }
  }

  /** Returns whether no op could give any open node a sharding beyond these. */
  boolean isClosedUnderSteps(List<OpInstance> ops, IntFunction<Subset<Integer>> shardings) {
    for (OpInstance op : running(ops)) {
      List<Subset<Integer>> after = step(op, shardings).byTensor();
      for (int tensor = 0; tensor < after.size(); tensor++) {
        int node = network.node(op, tensor);
        if (!shardings.apply(node).containsAll(after.get(tensor))
            && !network.isClosed(start(node))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns what a step at an op may leave, if its nodes have these shardings. */
  LiftedStep.Outcomes step(OpInstance op, IntFunction<Subset<Integer>> shardings) {
    List<Subset<Integer>> tensors = network.tensors(op, shardings);
    Visit last = lastVisits[op.id()];
    if (last == null || !last.tensors.equals(tensors)) {
      last = new Visit(tensors, network.steps().apply(op, number, tensors));
      lastVisits[op.id()] = last;
    }
    return last.outcomes;
  }
}
