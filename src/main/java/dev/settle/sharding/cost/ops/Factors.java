package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Partitions an op of which only the rule is known, such as a user's kernel. Each factor runs with
 * the axes that the results give it. A reduction runs with its operands' axes, and is then summed.
 */
final class Factors {
  private final PartitionedOp site;
  private final ShardingRule rule;
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<List<Axis>> chosen;
  private final List<Axis> taken = new ArrayList<>();

  Factors(PartitionedOp site) {
    this.site = site;
    rule = site.rule();
    tensors.addAll(site.operands());
    tensors.addAll(site.results());
    chosen = new ArrayList<>(Collections.nCopies(rule.factorCount(), List.of()));
  }

  List<Tensor> partition() {
    int operands = rule.operandCount();
    List<Axis> summed = new ArrayList<>();
    for (int f = 0; f < rule.factorCount(); f++) {
      FactorKind kind = rule.factor(f).kind();
      if (kind == FactorKind.PLAIN || kind == FactorKind.PERMUTATION) {
        choose(f, operands, tensors.size());
      }
    }
    for (int f = 0; f < rule.factorCount(); f++) {
      if (rule.factor(f).kind() == FactorKind.REDUCTION) {
        choose(f, 0, operands);
        summed.addAll(chosen.get(f));
      }
    }
    summed.removeAll(site.unreduced());
    List<Tensor> inputs = new ArrayList<>();
    for (int t = 0; t < operands; t++) {
      inputs.add(tensors.get(t).convert(layout(t)));
    }
    List<Tensor> results = new ArrayList<>();
    for (int t = operands; t < tensors.size(); t++) {
      results.add(tensors.get(t).computed(layout(t), inputs).allReduce(summed));
    }
    return results;
  }

  /** Gives a factor the most parts that some tensors offer, less those that other factors have. */
  private void choose(int factor, int firstTensor, int endTensor) {
    for (int t = firstTensor; t < endTensor; t++) {
      List<Axis> offer = Parts.without(share(t, factor), taken);
      if (offer.size() > chosen.get(factor).size()) {
        chosen.set(factor, offer);
      }
    }
    taken.addAll(chosen.get(factor));
  }

  /** Deals a dimension's parts to its factors, major first. The last takes all that remain. */
  private List<Axis> share(int tensor, int factor) {
    int dimension = rule.dimensionOf(tensor, factor);
    if (dimension < 0) {
      return List.of();
    }
    List<Axis> rest = tensors.get(tensor).layout().parts(dimension);
    int[] factors = rule.factorsOf(tensor, dimension);
    for (int i = 0; i < factors.length - 1; i++) {
      List<Axis> major = Parts.major(rest, rule.factor(factors[i]).size());
      if (factors[i] == factor) {
        return major;
      }
      rest = Parts.without(rest, major);
    }
    return rest;
  }

  private Layout layout(int tensor) {
    List<List<Axis>> dimensions = new ArrayList<>();
    for (int d = 0; d < rule.rank(tensor); d++) {
      List<Axis> parts = new ArrayList<>();
      for (int factor : rule.factorsOf(tensor, d)) {
        parts.addAll(chosen.get(factor));
      }
      dimensions.add(parts);
    }
    return tensors.get(tensor).layout().with(dimensions);
  }
}
