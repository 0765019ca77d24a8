package dev.settle.graph.flow;

import dev.settle.graph.Value;
import java.util.stream.LongStream;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** The condition under which an edge is taken. */
public sealed interface Guard {
  /** The guard of an edge that needs no condition. */
  Guard ALWAYS = new Always();

  /** Passes when {@code condition} is not zero. */
  static Guard isTrue(Value condition) {
    return isNoneOf(condition, 0);
  }

  /** Passes when {@code condition} is zero. */
  static Guard isFalse(Value condition) {
    return isOneOf(condition, 0);
  }

  /** Passes when {@code selector} equals one of {@code cases}. */
  static Guard isOneOf(Value selector, long... cases) {
    return new Test(selector, LongLists.immutable.of(cases), true);
  }

  /** Passes when {@code selector} equals none of {@code cases}. */
  static Guard isNoneOf(Value selector, long... cases) {
    return new Test(selector, LongLists.immutable.of(cases), false);
  }

  /**
   * Passes when {@code index} picks one of {@code count} branches. One out of range picks the last.
   */
  static Guard selects(Value index, int branch, int count) {
    return branch < count - 1
        ? isOneOf(index, branch)
        : isNoneOf(index, LongStream.range(0, branch).toArray());
  }

  /** See {@link #ALWAYS}. */
  record Always() implements Guard {}

  /**
   * A test of one value against a list of numbers.
   *
   * @param value the condition or selector
   * @param cases the numbers that it is compared with, as signed
   * @param member whether it must be among them, or must not
   */
  record Test(Value value, ImmutableLongList cases, boolean member) implements Guard {
    /** Returns whether the edge is taken when the value is {@code number}. */
    public boolean passes(long number) {
      return cases.contains(number) == member;
    }
  }
}
