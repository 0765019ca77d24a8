package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What one kind of op computes. Each method says "not known" unless it is overridden.
 *
 * <p>An answer must hold in every run, and must be monotone: operands of which less is known give a
 * result of which no more is known. {@link Folds} and {@link StrictFold} see to that for the common
 * cases.
 */
public interface Fold {
  /**
   * Returns the constant that a result is: top if it varies, and bottom if it is never computed.
   *
   * @param operands gives the same for the operand at each index
   */
  default Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    return Flat.top();
  }

  /**
   * Returns a bound on an integer, or on each element of a tensor of them. All numbers are signed,
   * so a true {@code i1} is -1.
   *
   * @param output a result, or an argument of one of the op's regions that no flow edge feeds
   * @param width that of {@code output}, which is at most 64 bits
   * @param operands gives the bound on the operand at each index, empty if it is never computed
   */
  default Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return Interval.ALL;
  }

  /**
   * Works {@link #range} backward, for a guard: returns a bound on an operand, in the runs in which
   * a result lies within {@code known}. Both are scalars of at most 64 bits.
   */
  default Interval operandRange(
      Value result, Interval known, int operand, IntFunction<Interval> operands) {
    return Interval.ALL;
  }

  /**
   * Returns the low bits of an integer, or of each element of a tensor of them, with arguments as
   * those of {@link #range}. By default it knows a number wherever that gives a single one.
   */
  default Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    Op op = output.owner();
    return Congruences.of(
        range(output, width, i -> Congruences.range(operands.apply(i), op.operand(i).type())));
  }

  /** Works {@link #congruence} backward, as {@link #operandRange} does a range. */
  default Congruence operandCongruence(
      Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
    return Congruence.ANY;
  }

  /**
   * Returns whether the fold looks at ops far from its own, such as those around it. An incremental
   * update then asks it again after every edit.
   */
  default boolean readsDistantOps() {
    return false;
  }

  /** Returns the constant that the op spells out, if that holds even where the op never runs. */
  default Optional<Attribute> literal(Op op) {
    return Optional.empty();
  }

  /** Returns the value that a result always equals, if the op only hands one on. */
  default Optional<Value> copied(Value result) {
    return Optional.empty();
  }

  /** Returns the comparison that the op makes of its first two operands. Guards narrow by it. */
  default Optional<Comparison> comparison(Op op) {
    return Optional.empty();
  }

  /** Returns what the op does to its two operands. Guards look through an "and" or an "or". */
  default Optional<IntegerOp> operation() {
    return Optional.empty();
  }

  /** Returns what one op does to its two operands, where that may depend on their type. */
  default Optional<IntegerOp> operation(Op op) {
    return operation();
  }
}
