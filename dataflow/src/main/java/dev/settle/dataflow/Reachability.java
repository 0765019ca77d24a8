package dev.settle.dataflow;

import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Which gates are open: the analysis that is built in, and solved by the same loop as any other.
 *
 * <p>With no analysis to decide branches, every guard passes and the only nodes are gates. With
 * one, the value nodes come first, each saying whether its value ever arrives, and the gates
 * follow.
 */
final class Reachability extends Equations<Boolean> {
  private final Index index;

  /** Null when every guard passes. */
  private final @Nullable Terms values;

  private final int firstGate;
  private final List<OpEquations<?>> partners = new ArrayList<>();
  private boolean allOpen;

  private Reachability(Index index, @Nullable Terms values, int firstGate) {
    super("reachability", Lattices.ANY, firstGate + index.gates.size());
    this.index = index;
    this.values = values;
    this.firstGate = firstGate;
  }

  /** Returns the solution for when every guard passes. */
  static Reachability structural(Index index) {
    Reachability reach = new Reachability(index, null, 0);
    IntGraph.Rows rows =
        (gate, inputs) -> index.gates.get(gate).forEachInput(inputs::add, node -> {});
    IntGraph inputs = IntGraph.of(reach.size(), 2 * reach.size(), rows);
    Schedule schedule = Schedule.of(inputs, Direction.FORWARD, node -> false);
    new Fixpoint(schedule, List.of(reach), Integer.MAX_VALUE).solve();
    reach.allOpen = true;
    for (int gate = 0; gate < reach.size(); gate++) {
      reach.allOpen &= reach.get(gate);
    }
    return reach;
  }

  /** Returns unsolved equations, to be solved together with the deciders that are then added. */
  static Reachability conditional(Index index) {
    Terms values = index.terms(Direction.FORWARD);
    return new Reachability(index, values, values.size());
  }

  static Schedule conditionalSchedule(Index index) {
    Terms values = index.terms(Direction.FORWARD);
    int firstGate = values.size();
    IntGraph.Rows rows =
        (node, inputs) -> {
          if (node >= firstGate) {
            Gate gate = index.gates.get(node - firstGate);
            gate.forEachInput(other -> inputs.add(firstGate + other), inputs::add);
          } else {
            addInputsAndGates(values, node, inputs);
          }
        };
    IntGraph inputs = IntGraph.of(firstGate + index.gates.size(), 3 * firstGate, rows);
    return Schedule.of(inputs, Direction.FORWARD, values::isJunction);
  }

  private static void addInputsAndGates(Terms values, int node, IntArrayList inputs) {
    IntGraph reads = values.inputs();
    for (int edge = reads.start(node); edge < reads.end(node); edge++) {
      inputs.add(reads.neighbour(edge));
    }
    for (int term = values.start(node); term < values.end(node); term++) {
      inputs.add(values.size() + values.gate(term));
    }
  }

  /** Adds a decider, or an analysis that one reads. */
  void solveWith(OpEquations<?> partner) {
    partners.add(partner);
  }

  boolean isSolvedWith(Analysis<?> analysis) {
    return partners.stream().anyMatch(partner -> partner.analysis == analysis);
  }

  /** Returns whether it is known without a look-up that no gate is closed. */
  boolean allOpen() {
    return allOpen;
  }

  boolean isOpen(int gate) {
    return get(firstGate + gate);
  }

  /** Returns the gate that one of these equations' nodes stands for, or a negative number. */
  int gateAt(int node) {
    return node - firstGate;
  }

  boolean arrives(int node) {
    return values == null || get(node);
  }

  boolean mayPass(Guard.Test test, int node) {
    for (OpEquations<?> partner : partners) {
      if (!partner.mayPass(test, node)) {
        return false;
      }
    }
    return true;
  }

  @Override
  Boolean evaluate(int node) {
    if (values == null || node >= firstGate) {
      return index.gates.get(gateAt(node)).isOpen(this);
    }
    for (int term = values.start(node); term < values.end(node); term++) {
      boolean hasNoSource =
          values.isCrossing(term)
              && values.crossing(term) instanceof Crossing.OverLink link
              && !arrives(link.from());
      if (isOpen(values.gate(term)) && !hasNoSource) {
        return true;
      }
    }
    return false;
  }

  @Override
  String describe(int node) {
    return node < firstGate ? String.valueOf(index.value(node)) : "a branch";
  }
}
