package dev.settle.sharding.order;

import dev.settle.dataflow.NumberedAnalysis;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Subset;
import dev.settle.sharding.program.OpInstance;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * The two-way analysis: every sharding that an op may find at a node during one stage, in any order
 * of the text. Each op passes facts to its results and back to its operands.
 *
 * <p>A stage first visits ops in text order, so a value's defining op has had its say before any
 * user looks. Such a value's fact therefore leaves out how it started. Without that, each weight of
 * an FSDP model would seem to race with the batch axis for the activations.
 */
final class ReachableShardings implements NumberedAnalysis<Subset<Integer>> {
  private final Stage stage;
  private final RuleGraph network;

  ReachableShardings(Stage stage) {
    this.stage = stage;
    this.network = stage.network();
  }

  @Override
  public String name() {
    return "reachable-shardings";
  }

  @Override
  public Lattice<Subset<Integer>> lattice() {
    return LiftedStep.SETS;
  }

  @Override
  public int size() {
    return stage.size();
  }

  @Override
  public void inputs(int node, IntConsumer to) {
    stage.neighbours(node, to);
  }

  @Override
  public Subset<Integer> transfer(int node, IntFunction<Subset<Integer>> facts) {
    Subset<Integer> reached = stage.start(node);
    for (OpInstance op : stage.writers(node)) {
      int tensor = network.tensorOf(op, node);
      if (leads(op, node)) {
        // This is the first writer, so what it replaces is only the start.
        reached =
            stage
                .step(op, other -> leads(op, other) ? stage.start(other) : facts.apply(other))
                .byTensor()
                .get(tensor);
      }
      reached = LiftedStep.SETS.join(reached, stage.step(op, facts).byTensor().get(tensor));
    }
    return reached;
  }

  private boolean leads(OpInstance op, int node) {
    return stage.runs(op) == Stage.Runs.ALWAYS && network.isFirstAt(op, node);
  }
}
