package dev.settle.sharding.order;

import dev.settle.lattice.Subset;
import dev.settle.sharding.program.OpInstance;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** One stage of the schedule, as the analyses see it: the ops that run, and how it starts. */
final class Stage {
  /** Whether an op takes its step in a stage. */
  enum Runs {
    NEVER,
    /** Only in some orders, since that depends on when unused ops are deleted. */
    SOMETIMES,
    ALWAYS
  }

  private final Network network;
  private final int number;
  private final Runs[] runs;
  private final List<Subset<Integer>> start;
  private final BitSet fixed = new BitSet();

  Stage(Network network, int number, Runs[] runs, List<Subset<Integer>> start) {
    this.network = network;
    this.number = number;
    this.runs = runs;
    this.start = start;
    for (int node = 0; node < start.size(); node++) {
      fixed.set(node, network.isClosed(start.get(node)));
    }
  }

  Network network() {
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
    List<OpInstance> writers = new ArrayList<>();
    for (OpInstance op : fixed.get(node) ? List.<OpInstance>of() : network.opsAt(node)) {
      if (runs(op) != Runs.NEVER) {
        writers.add(op);
      }
    }
    return writers;
  }

  /** Lists the nodes of all the {@link #writers} of a node. */
  void neighbours(int node, IntConsumer to) {
    for (OpInstance op : writers(node)) {
      for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
        to.accept(network.node(op, tensor));
      }
    }
  }

  /** Returns what a step at an op may leave, if its nodes have these shardings. */
  Steps.Outcomes step(OpInstance op, IntFunction<Subset<Integer>> shardings) {
    return network.step(op, number, shardings);
  }
}
