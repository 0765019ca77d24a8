package dev.settle.graph.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The shapes at an op, about which a {@link ShapeRelation} makes statements. Each statement adds to
 * what is known on either side, and throws {@link ShapeMismatch} if it cannot hold.
 *
 * <p>A <em>port</em> is the position of an operand, or {@link #result} of that of a result. A
 * statement about an axis says nothing while its port's rank is unknown.
 */
public final class Dimensions {
  /** The port of the first result. */
  public static final int RESULT = result(0);

  private final ShapeQuery query;
  private final PartialShape[] operands;
  private final PartialShape[] results;
  private final Map<Integer, PartialShape> leastSizes = new HashMap<>();
  private boolean hasLearned;

  private Dimensions(ShapeQuery query, IntFunction<PartialShape> knownResults) {
    this.query = query;
    this.operands = new PartialShape[query.count()];
    this.results = new PartialShape[query.resultCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = query.shape(i);
    }
    for (int i = 0; i < results.length; i++) {
      results[i] = knownResults.apply(i);
      ShapeMismatch.unless(!results[i].isNone());
    }
  }

  /** Returns the shapes once a relation has no more to add, so its order does not matter. */
  static Dimensions under(
      ShapeRelation relation,
      ShapeQuery query,
      IntFunction<PartialShape> knownResults,
      IntFunction<PartialShape> leastResults) {
    Dimensions dimensions = new Dimensions(query, knownResults);
    for (int i = 0; i < dimensions.resultCount(); i++) {
      dimensions.hasAtLeast(result(i), leastResults.apply(i));
    }
    do {
      dimensions.hasLearned = false;
      relation.state(dimensions);
    } while (dimensions.hasLearned);
    return dimensions;
  }

  /** Returns the port of a result. */
  public static int result(int index) {
    return ~index;
  }

  /** Returns the op's attributes, and the values of its operands. */
  public ShapeQuery query() {
    return query;
  }

  /** Returns the number of operands. */
  public int operandCount() {
    return operands.length;
  }

  /** Returns the number of results. */
  public int resultCount() {
    return results.length;
  }

  /** Returns what is known of a port so far. */
  public PartialShape shape(int port) {
    ShapeMismatch.unless(port < 0 ? ~port < results.length : port < operands.length);
    return port < 0 ? results[~port] : operands[port];
  }

  /** Returns a port's rank, or -1. */
  public int rank(int port) {
    return shape(port).rank();
  }

  /** Returns the size of an axis, or unknown. */
  public long size(int port, long axis) {
    return shape(port).size(axis);
  }

  /** Returns the sizes that a port has at least, as far as the ops that use it demand any. */
  public PartialShape least(int port) {
    return leastSizes.getOrDefault(port, PartialShape.UNRANKED);
  }

  /** States that each size of a port is at least that of {@code sizes}. */
  public void hasAtLeast(int port, PartialShape sizes) {
    PartialShape larger = least(port).largest(sizes);
    ShapeMismatch.unless(!larger.isNone());
    if (!larger.equals(least(port))) {
      hasLearned = true;
      leastSizes.put(port, larger);
    }
  }

  /** States that a port has a shape. */
  public void has(int port, PartialShape shape) {
    PartialShape known = shape(port);
    PartialShape both = known.unify(shape);
    if (!both.equals(known)) {
      hasLearned = true;
      if (port < 0) {
        results[~port] = both;
      } else {
        operands[port] = both;
      }
    }
  }

  /** States the size of an axis, unless the size is unknown. */
  public void has(int port, long axis, long size) {
    if (size != UNKNOWN && size(port, axis) != size) {
      ShapeMismatch.unless(size >= 0);
      has(port, PartialShape.ofRank(rank(port)).with(axis, size));
    }
  }

  /** States a port's rank, unless the rank is negative. */
  public void hasRank(int port, long rank) {
    has(port, PartialShape.ofRank(rank));
  }

  /** States that {@code longer} has {@code more} axes than {@code shorter}. */
  public void ranksDiffer(int longer, int shorter, int more) {
    if (rank(shorter) >= 0) {
      hasRank(longer, (long) rank(shorter) + more);
    }
    if (rank(longer) >= 0) {
      ShapeMismatch.unless(rank(longer) >= more);
      hasRank(shorter, (long) rank(longer) - more);
    }
  }

  /** States that two ports have one shape. */
  public void same(int a, int b) {
    has(a, shape(b));
    has(b, shape(a));
    if (!leastSizes.isEmpty()) {
      hasAtLeast(a, least(b));
      hasAtLeast(b, least(a));
    }
  }

  /** States that two ports have one rank, and the same sizes but for those of some axes. */
  public void sameExcept(int a, int b, long... axes) {
    PartialShape common = PartialShape.UNRANKED;
    for (int port : new int[] {a, b}) {
      PartialShape rest = shape(port);
      for (long axis : axes) {
        rest = rest.with(axis, UNKNOWN);
      }
      common = common.unify(rest);
    }
    has(a, common);
    has(b, common);
  }

  /** States that two axes have one size. */
  public void equal(int a, long axisOfA, int b, long axisOfB) {
    has(a, axisOfA, size(b, axisOfB));
    has(b, axisOfB, size(a, axisOfA));
  }

  /** States that an axis of {@code a} is {@code factor} times one of {@code b}, plus an offset. */
  public void linear(int a, long axisOfA, int b, long axisOfB, long factor, long offset) {
    has(a, axisOfA, Sizes.add(Sizes.multiply(size(b, axisOfB), factor), offset));
    has(b, axisOfB, Sizes.divide(Sizes.subtract(size(a, axisOfA), offset), factor));
  }
}
