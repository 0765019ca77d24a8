package dev.settle.sharding.order;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.propagation.StepListener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Notes which nodes each stage of a propagation changes. */
final class ChangeLog implements StepListener {
  private final RuleGraph network;
  private final List<BitSet> stages = new ArrayList<>();

  ChangeLog(RuleGraph network) {
    this.network = network;
  }

  /** Returns the nodes that a stage changed. Stages are counted through all priorities. */
  BitSet changedIn(int stage) {
    return stages.get(stage);
  }

  @Override
  public void begin(int priority, int stage) {
    stages.add(new BitSet());
  }

  @Override
  public void step(OpInstance op, List<Sharding> before, List<Sharding> after) {
    for (int tensor = 0; tensor < after.size(); tensor++) {
      if (!after.get(tensor).equals(before.get(tensor))) {
        stages.get(stages.size() - 1).set(network.node(op, tensor));
      }
    }
  }
}
