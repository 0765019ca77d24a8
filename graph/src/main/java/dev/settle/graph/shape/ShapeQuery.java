package dev.settle.graph.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.function.IntFunction;

/** What a {@link ShapeRule} is given: an op, the result that is asked for, and operands' facts. */
public final class ShapeQuery {
  private final Value result;
  private final IntFunction<TensorFact> operands;

  ShapeQuery(Value result, IntFunction<TensorFact> operands) {
    this.result = result;
    this.operands = operands;
  }

  /** Returns the op. */
  public Op op() {
    return result.owner();
  }

  /** Returns the position of the result that is asked for. */
  public int output() {
    return result.index();
  }

  /** Returns the type that the result declares. */
  public Type resultType() {
    return result.type();
  }

  /** Returns the number of operands, less the control edges that follow them. */
  public int count() {
    int count = op().operandCount();
    while (count > 0 && op().operand(count - 1).type().isControl()) {
      count--;
    }
    return count;
  }

  /** Returns the number of results, less the control edge that may follow them. */
  public int resultCount() {
    int count = op().resultCount();
    return op().result(count - 1).type().isControl() ? count - 1 : count;
  }

  /**
   * Returns the fact of an operand, which is never bottom.
   *
   * @throws ShapeMismatch if there is no such operand, or no run computes it
   */
  public TensorFact fact(int operand) {
    ShapeMismatch.unless(operand >= 0 && operand < op().operandCount());
    TensorFact fact = operands.apply(operand);
    ShapeMismatch.unless(!fact.isNone());
    return fact;
  }

  /** Returns the shape of an operand. */
  public PartialShape shape(int operand) {
    return fact(operand).shape();
  }

  /** Returns the shape of an operand that must have the given rank. */
  public PartialShape shape(int operand, int rank) {
    return shape(operand).unify(PartialShape.ofRank(rank));
  }

  /** Returns the integer that an operand is, or unknown. */
  public long value(int operand) {
    return fact(operand).value();
  }

  /** Returns the integers in an operand that must have {@code count}. Any may be unknown. */
  public long[] values(int operand, int count) {
    TensorFact fact = fact(operand);
    long actual = fact.shape().elementCount();
    ShapeMismatch.unless(actual == count || actual == PartialShape.UNKNOWN);
    if (fact.isSmall()) {
      return fact.values();
    }
    long[] unknown = new long[count];
    Arrays.fill(unknown, PartialShape.UNKNOWN);
    return unknown;
  }

  /** Returns the shape whose sizes an operand lists. A negative one counts as unknown. */
  public PartialShape listedShape(int operand) {
    TensorFact sizes = fact(operand);
    return sizes.hasValues()
        ? PartialShape.of(sizes.values())
        : PartialShape.ofRank(sizes.shape().elementCount());
  }

  /** Returns an integer attribute. */
  public long integer(String name, long byDefault) {
    return op().attributes().integer(name).orElse(byDefault);
  }

  /** Returns an attribute that lists integers, or none. */
  public long[] integers(String name) {
    return integers(op().attributes(), name);
  }

  /** Returns the integers that one of any attributes lists, or none. */
  public static long[] integers(Attributes attributes, String name) {
    if (attributes.get(name).orElse(null) instanceof Attribute.IntArray array) {
      return array.values().toArray();
    }
    return attributes.elements(name).stream()
        .filter(Attribute.Int.class::isInstance)
        .mapToLong(element -> ((Attribute.Int) element).value().longValue())
        .toArray();
  }

  /** Returns a string attribute. */
  public String text(String name, String byDefault) {
    return op().attributes().text(name).orElse(byDefault);
  }

  /** Returns whether an attribute is there and false. A file may leave out one that is true. */
  public boolean isFalse(String name) {
    return op().attributes().has(name) && !isTrue(name);
  }

  /** Returns whether an attribute is there and true. */
  public boolean isTrue(String name) {
    return op().attributes().isTrue(name);
  }
}
