package dev.settle.planning.programs;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Divides by layer all that works on the stacks of a loop over layers: the weights, their casts,
 * their gradients and the optimizer's update. Otherwise one such op would tie all layers together.
 * This is sharding along dimension 0, so the ops' sharding rules say how far it spreads.
 */
final class Stacks {
  private final ShardingRules rules;
  private final Deque<Buffer> pending = new ArrayDeque<>();

  private Stacks(ShardingRules rules) {
    this.rules = rules;
  }

  static void divide(List<Node> nodes, ShardingRules rules) {
    Stacks stacks = new Stacks(rules);
    for (Node node : nodes) {
      node.outputs.stream().filter(output -> output.isStacked).forEach(stacks.pending::add);
    }
    while (!stacks.pending.isEmpty()) {
      Buffer stack = stacks.pending.remove();
      stacks.divide(stack.producer, stack);
      stack.readers.forEach(reader -> stacks.divide(reader, stack));
    }
  }

  private void divide(Node node, Buffer stack) {
    if (node.parts > 1 || node.kind == Node.Kind.COMPOUND) {
      return;
    }
    int layers = (int) Buffer.rows(stack.type);
    List<@Nullable Buffer> tensors = new ArrayList<>(node.operands);
    tensors.addAll(node.outputs);
    Op op = node.op;
    if (op == null) {
      node.parts = layers;
      tensors.forEach(tensor -> mark(tensor, layers));
      return;
    }
    ShardingRule rule = rules.of(op).orElse(null);
    int position = tensors.indexOf(stack);
    if (rule == null || rule.rank(position) == 0) {
      return;
    }
    int factor = rule.factorAt(position, 0, 0);
    FactorKind kind = rule.factor(factor).kind();
    if (rule.factor(factor).size() != layers
        || (kind != FactorKind.PLAIN && kind != FactorKind.REDUCTION)) {
      return;
    }
    node.parts = layers;
    for (int tensor = 0; tensor < tensors.size(); tensor++) {
      if (rule.dimensionOf(tensor, factor) == 0) {
        mark(tensors.get(tensor), layers);
      }
    }
  }

  private void mark(@Nullable Buffer buffer, int layers) {
    if (buffer != null && !buffer.isStacked && Buffer.rows(buffer.type) == layers) {
      buffer.isStacked = true;
      pending.add(buffer);
    }
  }
}
