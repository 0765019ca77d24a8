package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the two shapes of a reshape into factors, from the major end. While both sides have been cut
 * equally far, the greatest common divisor of what is left of their dimensions is a shared factor.
 * Where there is none, each side gets factors of its own until the two meet again.
 */
final class ReshapeRule {
  /** How far one shape has been cut. */
  private static final class Cursor {
    private final long[] shape;
    private int dimension;

    /** The product of the factors so far. */
    private long done = 1;

    /** The product of the dimensions before the present one. */
    private long passed = 1;

    Cursor(long[] shape) {
      this.shape = shape;
    }

    boolean hasMore() {
      return dimension < shape.length;
    }

    boolean isAtUnit() {
      return hasMore() && shape[dimension] == 1;
    }

    /** Returns what is left of the present dimension. */
    long left() {
      return hasMore() ? passed * shape[dimension] / done : 1;
    }

    /** Cuts a factor off the present dimension, and returns that dimension. */
    int take(long size) {
      int cut = dimension;
      done *= size;
      if (left() == 1) {
        passed = done;
        dimension++;
      }
      return cut;
    }

    /** Returns the factor with which this side, which is behind, follows the other. */
    long catchUp(Cursor ahead) {
      if (ahead.done % done == 0 && left() % (ahead.done / done) == 0) {
        return ahead.done / done;
      }
      // What the two dimensions have in common is left for later.
      long common = gcd(left(), ahead.left());
      return left() > common ? left() / common : left();
    }
  }

  private ReshapeRule() {}

  /** Returns the rule, or null if the tensor has no elements. */
  static @Nullable ShardingRule of(long[] from, long[] to) {
    long elements = count(from);
    Dims.require(elements == count(to), "it changes the number of elements");
    if (elements == 0) {
      return null;
    }
    RuleBuilder rule = new RuleBuilder(new int[] {from.length, to.length}, 1);
    Cursor in = new Cursor(from);
    Cursor out = new Cursor(to);
    while (in.hasMore() || out.hasMore()) {
      if (in.isAtUnit()) {
        rule.add(Factor.plain(1), in.take(1), ABSENT);
      } else if (out.isAtUnit()) {
        rule.add(Factor.plain(1), ABSENT, out.take(1));
      } else if (in.done < out.done) {
        long size = in.catchUp(out);
        rule.add(Factor.plain(size), in.take(size), ABSENT);
      } else if (out.done < in.done) {
        long size = out.catchUp(in);
        rule.add(Factor.plain(size), ABSENT, out.take(size));
      } else {
        cutBoth(rule, in, out);
      }
    }
    return rule.build();
  }

  private static void cutBoth(RuleBuilder rule, Cursor in, Cursor out) {
    long inSize = in.left();
    long outSize = out.left();
    long common = gcd(inSize, outSize);
    if (common > 1) {
      rule.add(Factor.plain(common), in.take(common), out.take(common));
    } else {
      rule.add(Factor.plain(inSize), in.take(inSize), ABSENT);
      rule.add(Factor.plain(outSize), ABSENT, out.take(outSize));
    }
  }

  private static long count(long[] shape) {
    long count = 1;
    for (long size : shape) {
      Dims.require(size == 0 || count <= Long.MAX_VALUE / size, "it has too many elements");
      count *= size;
    }
    return count;
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }
}
