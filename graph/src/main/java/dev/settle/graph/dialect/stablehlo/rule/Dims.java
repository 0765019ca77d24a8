package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import java.util.Arrays;

/** Reads the numbers of dimensions from an op's attributes, and refuses those out of range. */
final class Dims {
  private Dims() {}

  /** Returns the numbers of an array attribute. One that is left out is empty. */
  static int[] listed(Op op, String attribute) {
    Attribute found = op.attributes().get(attribute).orElse(null);
    if (found instanceof Attribute.Dense dense) {
      return narrow(dense.integers().toArray());
    }
    return found instanceof Attribute.IntArray array
        ? narrow(array.values().toArray())
        : new int[0];
  }

  /** Returns the dimension that an integer attribute names. */
  static int named(Op op, String attribute) {
    return narrow(op.attributes().integer(attribute).orElse(0));
  }

  static int[] narrow(long[] numbers) {
    int[] narrowed = new int[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      narrowed[i] = narrow(numbers[i]);
    }
    return narrowed;
  }

  /** A number too large for an int stays too large to be a dimension. */
  static int narrow(long number) {
    return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number));
  }

  static long size(long[] shape, int dimension) {
    if (dimension < 0 || dimension >= shape.length) {
      throw new IllegalArgumentException(
          "a tensor of rank %d has no dimension %d".formatted(shape.length, dimension));
    }
    return shape[dimension];
  }

  static int indexOf(int[] dimensions, int dimension) {
    for (int i = 0; i < dimensions.length; i++) {
      if (dimensions[i] == dimension) {
        return i;
      }
    }
    return -1;
  }

  static boolean contains(int[] dimensions, int dimension) {
    return indexOf(dimensions, dimension) >= 0;
  }

  static long product(long[] shape) {
    long product = 1;
    for (long size : shape) {
      product *= size;
    }
    return product;
  }

  /** Returns a place for a factor that none of an op's operands and results has yet. */
  static int[] nowhere(Op op) {
    int[] dimensions = new int[op.operandCount() + op.resultCount()];
    Arrays.fill(dimensions, ABSENT);
    return dimensions;
  }

  static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
