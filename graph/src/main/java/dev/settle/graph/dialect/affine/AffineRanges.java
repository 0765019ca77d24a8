package dev.settle.graph.dialect.affine;

import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineExpr.Binary;
import dev.settle.graph.affine.AffineExpr.Constant;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/**
 * Bounds the results of a map, given a bound on each operand of its op. Like terms are collected
 * first, so {@code d0 + 4 - d0} is 4 and {@code d0 * 8 mod 4} is 0, as they are in MLIR.
 */
final class AffineRanges {
  private static final Width INDEX = new Width(Long.SIZE);

  /** A sum of multiples of the op's operands, by their indices, and of a number in {@code rest}. */
  private record Sum(SortedMap<Integer, Long> factors, Interval rest) {
    Sum(Interval rest) {
      this(new TreeMap<>(), rest);
    }

    Sum plus(Sum other) {
      SortedMap<Integer, Long> both = new TreeMap<>(factors);
      other.factors.forEach((operand, factor) -> both.merge(operand, factor, Long::sum));
      return new Sum(both, fold(IntegerOp.ADD, rest, other.rest));
    }

    Sum times(long number) {
      SortedMap<Integer, Long> scaled = new TreeMap<>(factors);
      scaled.replaceAll((operand, factor) -> factor * number);
      return new Sum(scaled, fold(IntegerOp.MULTIPLY, rest, Interval.of(number)));
    }

    Sum withoutMultiplesOf(long number) {
      SortedMap<Integer, Long> others = new TreeMap<>(factors);
      others.values().removeIf(factor -> factor % number == 0);
      return new Sum(others, rest);
    }
  }

  /** Gives the index of the operand that a dimension or a symbol stands for. */
  private final ToIntFunction<AffineExpr.Variable> indices;

  private final IntFunction<Interval> operands;

  private AffineRanges(ToIntFunction<AffineExpr.Variable> indices, IntFunction<Interval> operands) {
    this.indices = indices;
    this.operands = operands;
  }

  /** Bounds each result. */
  static List<Interval> of(AppliedMap map, IntFunction<Interval> operands) {
    List<Value> inputs = map.operands();
    // A value that is given twice is one term.
    AffineRanges ranges =
        new AffineRanges(it -> map.start() + inputs.indexOf(map.valueOf(it)), operands);
    return map.results().stream().map(ranges::range).toList();
  }

  /** Returns the value of an expression that holds only numbers, if it is defined. */
  static OptionalLong constant(AffineExpr expr) {
    if (expr.variables().findAny().isPresent()) {
      return OptionalLong.empty();
    }
    Interval range = new AffineRanges(variable -> 0, operand -> Interval.ALL).range(expr);
    return range.isSingle() ? OptionalLong.of(range.min()) : OptionalLong.empty();
  }

  /** Bounds the least result. */
  static Interval min(AppliedMap map, IntFunction<Interval> operands) {
    return reduce(IntegerOp.MIN_SIGNED, of(map, operands));
  }

  /** Bounds the greatest result. */
  static Interval max(AppliedMap map, IntFunction<Interval> operands) {
    return reduce(IntegerOp.MAX_SIGNED, of(map, operands));
  }

  private static Interval reduce(IntegerOp operation, List<Interval> results) {
    return results.stream().reduce((a, b) -> fold(operation, a, b)).orElse(Interval.ALL);
  }

  static Interval fold(IntegerOp operation, Interval left, Interval right) {
    return IntegerRanges.fold(operation, left, right, INDEX);
  }

  /** Bounds a remainder that is never negative. It is defined only for a positive divisor. */
  static Interval modulo(Interval dividend, Interval divisor) {
    if (dividend.isEmpty() || divisor.isEmpty()) {
      return Interval.EMPTY;
    }
    if (divisor.min() < 1) {
      return Interval.ALL;
    }
    long period = divisor.max();
    if (divisor.isSingle()
        && Math.floorDiv(dividend.min(), period) == Math.floorDiv(dividend.max(), period)) {
      return new Interval(
          Math.floorMod(dividend.min(), period), Math.floorMod(dividend.max(), period));
    }
    return new Interval(0, dividend.min() < 0 ? period - 1 : Math.min(dividend.max(), period - 1));
  }

  private Interval range(AffineExpr expr) {
    return range(sum(expr));
  }

  private Interval range(Sum sum) {
    Interval total = sum.rest();
    for (Map.Entry<Integer, Long> term : sum.factors().entrySet()) {
      Interval operand = operands.apply(term.getKey());
      total =
          fold(
              IntegerOp.ADD,
              total,
              fold(IntegerOp.MULTIPLY, operand, Interval.of(term.getValue())));
    }
    return total;
  }

  private Sum sum(AffineExpr expr) {
    if (expr instanceof Constant constant) {
      return new Sum(Interval.of(constant.value()));
    }
    if (expr instanceof AffineExpr.Variable variable) {
      return new Sum(new TreeMap<>(Map.of(indices.applyAsInt(variable), 1L)), Interval.of(0));
    }
    if (expr instanceof AffineExpr.Negation negation) {
      return sum(negation.operand()).times(-1);
    }
    Binary binary = (Binary) expr;
    AffineExpr left = binary.left();
    AffineExpr right = binary.right();
    return switch (binary.operator()) {
      case ADD -> sum(left).plus(sum(right));
      case SUBTRACT -> sum(left).plus(sum(right).times(-1));
      case MULTIPLY -> left instanceof Constant ? product(right, left) : product(left, right);
      case FLOOR_DIVIDE -> new Sum(fold(IntegerOp.FLOOR_DIVIDE_SIGNED, range(left), range(right)));
      case CEIL_DIVIDE -> new Sum(fold(IntegerOp.CEIL_DIVIDE_SIGNED, range(left), range(right)));
      case MODULO -> remainder(sum(left), right);
    };
  }

  private Sum product(AffineExpr left, AffineExpr right) {
    return right instanceof Constant factor
        ? sum(left).times(factor.value())
        : new Sum(fold(IntegerOp.MULTIPLY, range(left), range(right)));
  }

  private Sum remainder(Sum dividend, AffineExpr divisor) {
    Sum reduced =
        divisor instanceof Constant period && period.value() > 0
            ? dividend.withoutMultiplesOf(period.value())
            : dividend;
    return new Sum(modulo(range(reduced), range(divisor)));
  }
}
