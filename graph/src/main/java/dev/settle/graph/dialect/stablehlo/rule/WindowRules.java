package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.FactorKind.NEED_REPLICATION;
import static dev.settle.graph.sharding.FactorKind.PERMUTATION;
import static dev.settle.graph.sharding.FactorKind.PLAIN;
import static dev.settle.graph.sharding.FactorKind.REDUCTION;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.dialect.stablehlo.shape.ConvolutionLayout;
import dev.settle.graph.shape.LiteralShapes;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;

/** The rules of ops that slide a window over a tensor. */
final class WindowRules {
  private WindowRules() {}

  static ShardingRule reduce(Op op) {
    Dims.require(op.resultCount() > 0, "it has no result");
    long[] shape = shape(op.result(0));
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < shape.length; d++) {
      rule.aligned(Factor.of(shape[d], slidesAlong(op, d) ? PERMUTATION : PLAIN), d);
    }
    return rule.build();
  }

  static ShardingRule selectAndScatter(Op op) {
    long[] shape = shape(op.result(0));
    long[] source = shape(op.operand(1));
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < shape.length; d++) {
      if (slidesAlong(op, d)) {
        rule.add(Factor.of(size(source, d), NEED_REPLICATION), ABSENT, d, ABSENT, ABSENT);
        rule.add(Factor.of(shape[d], PERMUTATION), d, ABSENT, ABSENT, d);
      } else {
        rule.aligned(Factor.plain(shape[d]), d);
      }
    }
    return rule.build();
  }

  /** Returns false if each element along the dimension is its own window. */
  private static boolean slidesAlong(Op op, int dimension) {
    return exceedsOne(op, "window_dimensions", dimension)
        || exceedsOne(op, "window_strides", dimension)
        || isPadded(op, dimension);
  }

  private static boolean exceedsOne(Op op, String attribute, int dimension) {
    int[] listed = Dims.listed(op, attribute);
    return dimension < listed.length && listed[dimension] != 1;
  }

  private static boolean isPadded(Op op, int dimension) {
    if (!(op.attributes().get("padding").orElse(null) instanceof Attribute.Dense pairs)) {
      return false;
    }
    int low = 2 * dimension;
    long[] padding = LiteralShapes.integers(pairs, low + 2);
    return low + 1 < padding.length && (padding[low] != 0 || padding[low + 1] != 0);
  }

  static ConvolutionLayout layout(Op op) {
    return ConvolutionLayout.of(op)
        .orElseThrow(() -> new IllegalArgumentException("its dimension numbers are unreadable"));
  }

  static ShardingRule convolution(Op op) {
    ConvolutionLayout layout = layout(op);
    long[] kernel = shape(op.operand(1));
    long[] output = shape(op.result(0));
    long batchGroups = op.attributes().integer("batch_group_count").orElse(1);
    long featureGroups = op.attributes().integer("feature_group_count").orElse(1);
    Dims.require(batchGroups > 0 && featureGroups > 0, "it has no groups");
    int filters = layout.kernel("o");
    int features = layout.output("f");

    RuleBuilder rule = new RuleBuilder(op);
    if (batchGroups > 1) {
      rule.add(Factor.plain(batchGroups), layout.input("b"), filters, features);
    }
    Factor batch = Factor.plain(size(output, layout.output("b")));
    rule.add(batch, layout.input("b"), ABSENT, layout.output("b"));
    for (int spatial = 0; spatial < layout.spatialRank(); spatial++) {
      addSpatial(rule, op, layout, Integer.toString(spatial));
    }
    if (featureGroups > 1) {
      rule.add(Factor.plain(featureGroups), layout.input("f"), filters, features);
    }
    Factor channels = Factor.of(size(kernel, layout.kernel("i")), REDUCTION);
    rule.add(channels, layout.input("f"), layout.kernel("i"), ABSENT);
    long filtersInGroup = size(output, features) / batchGroups / featureGroups;
    if (filtersInGroup > 1) {
      rule.add(Factor.plain(filtersInGroup), ABSENT, filters, features);
    }
    return rule.build();
  }

  /**
   * The input can be sharded by windows, as the output is, or within a window, as the kernel is.
   * The larger of the two is the major factor, and the other gets what is left.
   */
  private static void addSpatial(RuleBuilder rule, Op op, ConvolutionLayout layout, String role) {
    long left = size(shape(op.operand(0)), layout.input(role));
    long window = size(shape(op.operand(1)), layout.kernel(role));
    long places = size(shape(op.result(0)), layout.output(role));
    for (boolean byWindows : new boolean[] {places >= window, places < window}) {
      long size = Math.min(left, byWindows ? places : window);
      if (size <= 1) {
        continue;
      }
      if (byWindows) {
        rule.add(Factor.of(size, PERMUTATION), layout.input(role), ABSENT, layout.output(role));
      } else {
        rule.add(Factor.of(size, REDUCTION), layout.input(role), layout.kernel(role), ABSENT);
      }
      left /= size;
    }
  }
}
