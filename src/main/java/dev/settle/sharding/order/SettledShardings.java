package dev.settle.sharding.order;

import dev.settle.dataflow.NumberedAnalysis;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.sharding.program.OpInstance;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Narrows the {@link ReachableShardings} to those with which a stage may end. A change at a node
 * puts its ops back on the worklist, so each final sharding is one that every op at the node can
 * leave behind. A sharding is removed if some op leaves it only together with shardings that are
 * already removed. Facts shrink, so the lattice is the dual of the powerset.
 */
final class SettledShardings implements NumberedAnalysis<Subset<Integer>> {
  private static final Lattice<Subset<Integer>> SHRINKING = Lattices.dual(LiftedStep.SETS);

  private final Stage stage;
  private final RuleGraph network;
  private final IntFunction<Subset<Integer>> reachable;

  SettledShardings(Stage stage, IntFunction<Subset<Integer>> reachable) {
    this.stage = stage;
    this.network = stage.network();
    this.reachable = reachable;
  }

  @Override
  public String name() {
    return "settled-shardings";
  }

  @Override
  public Lattice<Subset<Integer>> lattice() {
    return SHRINKING;
  }

  @Override
  public int size() {
    return stage.size();
  }

  @Override
  public void inputs(int node, IntConsumer to) {
    if (hasChoices(node)) {
      stage.neighbours(node, to);
    }
  }

  @Override
  public Subset<Integer> transfer(int node, IntFunction<Subset<Integer>> facts) {
    Subset<Integer> settled = reachable.apply(node);
    if (!hasChoices(node)) {
      return settled;
    }
    for (OpInstance op : stage.writers(node)) {
      int tensor = network.tensorOf(op, node);
      LiftedStep.Outcomes outcomes = stage.step(op, reachable);
      if (stage.runs(op) == Stage.Runs.ALWAYS && !outcomes.tuples().isEmpty()) {
        Subset<Integer> left = supported(op, tensor, outcomes.tuples(), facts);
        settled = tensor < firstWatched(op) ? grownFrom(left, settled) : settled.intersection(left);
      }
    }
    return settled;
  }

  private Subset<Integer> supported(
      OpInstance op, int tensor, List<List<Integer>> tuples, IntFunction<Subset<Integer>> facts) {
    Subset<Integer> supported = Subset.empty();
    for (List<Integer> tuple : tuples) {
      boolean stands = true;
      for (int other = firstWatched(op); stands && other < tuple.size(); other++) {
        stands = facts.apply(network.node(op, other)).contains(tuple.get(other));
      }
      supported = stands ? supported.with(tuple.get(tensor)) : supported;
    }
    return supported;
  }

  /** Returns those of the shardings that have all the axes of some earlier one. */
  private Subset<Integer> grownFrom(Subset<Integer> earlier, Subset<Integer> shardings) {
    LiftedStep steps = network.steps();
    return Subset.copyOf(
        shardings.elements().select(end -> earlier.elements().anySatisfy(e -> steps.leq(e, end))));
  }

  /** A change to the operand of a call does not bring its edge back, so it may grow further. */
  private static int firstWatched(OpInstance op) {
    return op.entersRegion() ? op.operandCount() : 0;
  }

  private boolean hasChoices(int node) {
    Subset<Integer> shardings = reachable.apply(node);
    return !shardings.isAll() && shardings.size() > 1;
  }
}
