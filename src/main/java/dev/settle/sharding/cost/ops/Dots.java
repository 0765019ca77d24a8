package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.dot.Operand;
import dev.settle.sharding.cost.dot.Product;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Partitions the ops whose rule is an einsum of two operands. */
final class Dots {
  private static final int RESULT = 2;

  private Dots() {}

  static boolean isEinsum(ShardingRule rule) {
    boolean isEinsum = rule.operandCount() == 2 && rule.resultCount() == 1;
    for (int f = 0; isEinsum && f < rule.factorCount(); f++) {
      isEinsum = isIndex(rule, f);
    }
    return isEinsum;
  }

  private static boolean isIndex(ShardingRule rule, int number) {
    Factor factor = rule.factor(number);
    int holders = 0;
    for (int tensor = 0; tensor <= RESULT; tensor++) {
      holders += rule.dimensionOf(tensor, number) >= 0 ? 1 : 0;
    }
    boolean inResult = rule.dimensionOf(RESULT, number) >= 0;
    return holders > 1 && factor.kind() == (inResult ? FactorKind.PLAIN : FactorKind.REDUCTION);
  }

  static Tensor partition(PartitionedOp site) {
    Tensor result = site.result().as(computedLayout(site));
    return Product.of(operand(site, 0), operand(site, 1), result, site.unreduced()).partition();
  }

  private static Operand operand(PartitionedOp site, int side) {
    ShardingRule rule = site.rule();
    IntPredicate shared = f -> rule.dimensionOf(1 - side, f) >= 0;
    IntPredicate kept = f -> rule.dimensionOf(RESULT, f) >= 0;
    return new Operand(
        site.operand(side),
        dimensions(rule, side, shared.and(kept)),
        dimensions(rule, side, kept.negate()),
        dimensions(rule, side, shared.negate()),
        site.sharedDimensions(side, RESULT));
  }

  private static int[] dimensions(ShardingRule rule, int side, IntPredicate factors) {
    IntArrayList dimensions = new IntArrayList();
    for (int f = 0; f < rule.factorCount(); f++) {
      if (rule.dimensionOf(side, f) >= 0 && factors.test(f)) {
        dimensions.add(rule.dimensionOf(side, f));
      }
    }
    return dimensions.toArray();
  }

  /**
   * Returns the layout that the product is asked for. That is the result's, with one exception that
   * Shardy makes. The operands agree, and the result differs from them in one dimension only, where
   * it has the contracted axes. If it is no larger than that operand, it is converted afterwards.
   */
  private static Layout computedLayout(PartitionedOp site) {
    ShardingRule rule = site.rule();
    Layout wanted = site.result().layout();
    List<Axis> contracted = new ArrayList<>();
    List<Axis> used = new ArrayList<>();
    List<Integer> differing = new ArrayList<>();
    List<Axis> natural = List.of();
    long largest = 0;
    for (int f = 0; f < rule.factorCount(); f++) {
      List<List<Axis>> offers = new ArrayList<>();
      long elements = 0;
      for (int side = 0; side < RESULT; side++) {
        if (rule.dimensionOf(side, f) >= 0) {
          offers.add(site.operand(side).layout().parts(rule.dimensionOf(side, f)));
          elements = Math.max(elements, site.operand(side).elements());
        }
      }
      List<Axis> parts = offers.get(0);
      if (!parts.equals(offers.get(offers.size() - 1)) || parts.stream().anyMatch(used::contains)) {
        return wanted;
      }
      used.addAll(parts);
      int dimension = rule.dimensionOf(RESULT, f);
      if (dimension < 0) {
        contracted.addAll(parts);
      } else if (!wanted.parts(dimension).equals(parts)) {
        differing.add(dimension);
        natural = parts;
        largest = elements;
      }
    }
    boolean applies =
        differing.size() == 1
            && !natural.isEmpty()
            && !contracted.isEmpty()
            && site.result().elements() <= largest
            && wanted.parts(differing.get(0)).equals(contracted);
    return applies ? wanted.with(differing.get(0), natural) : wanted;
  }
}
