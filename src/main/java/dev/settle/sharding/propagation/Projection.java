package dev.settle.sharding.propagation;

import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.lattice.sharding.Tiling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The axes of one operand or result, assigned to the factors of the op's rule. */
final class Projection {
  /** What one factor holds. */
  private static final class Share {
    Axes axes = Axes.NONE;

    /** The dimension's further axes, if the factor is not full and they do not divide it. */
    Axes overflow = Axes.NONE;

    boolean isOpen;
    boolean isLast;
  }

  private final ShardingRule rule;
  private final int tensor;
  private final Sharding sharding;
  private final @Nullable Share[] shares;

  Projection(ShardingRule rule, int tensor, Sharding sharding) {
    this.rule = rule;
    this.tensor = tensor;
    this.sharding = sharding;
    this.shares = new Share[rule.factorCount()];
    for (int dimension = 0; dimension < rule.rank(tensor); dimension++) {
      deal(dimension);
    }
  }

  private void deal(int dimension) {
    Axes left = sharding.axes(dimension);
    int count = rule.factorCount(tensor, dimension);
    for (int position = 0; position < count; position++) {
      int factor = rule.factorAt(tensor, dimension, position);
      Share share = new Share();
      shares[factor] = share;
      share.isOpen = sharding.dimensions().get(dimension).open();
      share.isLast = position == count - 1;
      long size = rule.factor(factor).size();
      share.axes = share.isLast ? left : Divisors.longestPrefix(left, size);
      left = Divisors.after(left, share.axes);
      if (!left.isEmpty() && share.axes.shards() < size) {
        share.overflow = left;
        share.isOpen = false;
        return;
      }
    }
  }

  /** Returns the axes of a factor, or nothing if the tensor does not have it. */
  @Nullable Axes axes(int factor) {
    Share share = shares[factor];
    return share == null ? null : share.axes;
  }

  /** Returns the longest prefix of a candidate that a factor of this tensor could hold. */
  Axes admit(int factor, Axes candidate) {
    Share share = shares[factor];
    if (share == null || !share.isOpen) {
      return Axes.NONE;
    }
    Axes admitted = candidate;
    if (!share.isLast) {
      admitted = Divisors.longestPrefix(admitted, rule.factor(factor).size());
    }
    admitted = prefixBeside(admitted, sharding.replicated());
    admitted = prefixBeside(admitted, sharding.unreduced());
    for (int other = 0; other < shares.length; other++) {
      Share taken = shares[other];
      if (other != factor && taken != null) {
        admitted = prefixBeside(admitted, taken.axes.list());
        admitted = prefixBeside(admitted, taken.overflow.list());
      }
    }
    return admitted;
  }

  /** Gives a factor these axes, if they extend those that it has. */
  void extend(int factor, Axes axes) {
    Share share = shares[factor];
    if (share != null && share.axes.isPrefixOf(axes)) {
      share.axes = axes;
    }
  }

  /** Returns the axes of each dimension. A factor counts only if those before it are full. */
  Tiling tiling() {
    List<Axes> dimensions = new ArrayList<>();
    for (int dimension = 0; dimension < rule.rank(tensor); dimension++) {
      Axes axes = Axes.NONE;
      for (int factor : rule.factorsOf(tensor, dimension)) {
        Share share = shares[factor];
        if (share == null) {
          break;
        }
        axes = axes.concat(share.axes).concat(share.overflow);
        if (share.axes.shards() < rule.factor(factor).size()) {
          break;
        }
      }
      dimensions.add(axes);
    }
    return Tiling.of(dimensions);
  }

  /** Cuts a list at its first axis that conflicts with a taken one. A leading part may stay. */
  private static Axes prefixBeside(Axes axes, List<Axis> taken) {
    Axes prefix = axes;
    for (Axis other : taken) {
      for (int i = 0; i < prefix.size(); i++) {
        if (prefix.get(i).conflictsWith(other)) {
          Axis part = prefix.get(i).prefixBeside(other).orElse(null);
          prefix = part == null ? prefix.take(i) : prefix.take(i).concat(Axes.of(part));
          break;
        }
      }
    }
    return prefix;
  }
}
