package dev.settle.graph.dialect.stablehlo.mesh;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Equations between the new sizes of dimensions. Each says that the product of some dimensions is
 * that of others, times a ratio. A size that no equation forces stays as it is.
 */
final class SizeEquations {
  /** One dimension of a value. */
  record Dimension(Value value, int index) {
    long oldSize() {
      return ShapedType.of(value.type()).orElseThrow().sizes().get(index);
    }
  }

  /** Says that no sizes satisfy the equation of an op. */
  static final class Unsolvable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient Op op;

    Unsolvable(Op op, String cause) {
      super(cause);
      this.op = op;
    }
  }

  private record Product(long factor, List<Dimension> dimensions) {}

  private record Equation(Op op, Product left, Product right) {}

  private final List<Equation> equations = new ArrayList<>();
  private final List<Equation> pins = new ArrayList<>();
  private final Map<Dimension, List<Equation>> mentions = new HashMap<>();
  private final Map<Dimension, Long> solved = new HashMap<>();
  private final Deque<Equation> pending = new ArrayDeque<>();

  /**
   * Adds {@code leftFactor × left = rightFactor × right}. Given a choice, the right side changes.
   */
  void equate(
      Op op, long leftFactor, List<Dimension> left, long rightFactor, List<Dimension> right) {
    Equation equation =
        new Equation(op, new Product(leftFactor, left), new Product(rightFactor, right));
    equations.add(equation);
    for (List<Dimension> side : List.of(left, right)) {
      side.forEach(d -> mentions.computeIfAbsent(d, unused -> new ArrayList<>()).add(equation));
    }
  }

  void equate(Op op, Dimension a, Dimension b) {
    equate(op, 1, List.of(a), 1, List.of(b));
  }

  /** Says that an op has this size written into it. */
  void pin(Op op, Dimension dimension) {
    pins.add(
        new Equation(
            op, new Product(1, List.of(dimension)), new Product(dimension.oldSize(), List.of())));
  }

  /** Says that a size is given, as an argument's is. */
  void give(Dimension dimension) {
    assign(dimension, dimension.oldSize());
  }

  /**
   * Solves the equations. Pins come after all that the given sizes force, so that a contradiction
   * is blamed on the op that has a size written into it.
   */
  void solve() {
    pending.addAll(equations);
    drain();
    for (Equation pin : pins) {
      step(pin);
      drain();
    }
    // What is left is a choice, such as which part of a split dimension takes a change.
    for (Equation equation : equations) {
      List<Dimension> unknown = unknowns(equation.left);
      unknown.addAll(unknowns(equation.right));
      if (unknown.isEmpty()) {
        continue;
      }
      Dimension takesChange = chooseChanged(equation, unknown);
      unknown.stream().filter(d -> !d.equals(takesChange)).forEach(this::give);
      drain();
      if (!solved.containsKey(takesChange)) {
        give(takesChange);
        drain();
      }
    }
  }

  long newSize(Dimension dimension) {
    return solved.getOrDefault(dimension, dimension.oldSize());
  }

  /** Picks the most major unknown of the right side that can balance the equation by itself. */
  private Dimension chooseChanged(Equation equation, List<Dimension> unknown) {
    long left = product(equation.left);
    long right = product(equation.right);
    for (Dimension dimension : unknowns(equation.right)) {
      if (dimension.oldSize() > 1 && left % (right / dimension.oldSize()) == 0) {
        return dimension;
      }
    }
    return unknown.get(unknown.size() - 1);
  }

  private long product(Product side) {
    return side.dimensions.stream()
        .mapToLong(this::newSize)
        .reduce(side.factor, Math::multiplyExact);
  }

  private List<Dimension> unknowns(Product side) {
    List<Dimension> unknown = new ArrayList<>(side.dimensions);
    unknown.removeIf(solved::containsKey);
    return unknown;
  }

  private void drain() {
    while (!pending.isEmpty()) {
      step(pending.removeFirst());
    }
  }

  private void step(Equation equation) {
    List<Dimension> left = unknowns(equation.left);
    List<Dimension> right = unknowns(equation.right);
    if (left.size() + right.size() > 1) {
      return;
    }
    if (!left.isEmpty()) {
      balance(equation, left.get(0), equation.left, equation.right);
    } else if (!right.isEmpty()) {
      balance(equation, right.get(0), equation.right, equation.left);
    } else if (product(equation.left) != product(equation.right)) {
      throw new Unsolvable(equation.op, "its sizes were fixed when JAX traced it");
    }
  }

  private void balance(Equation equation, Dimension unknown, Product own, Product other) {
    long parts = product(own) / unknown.oldSize();
    long whole = product(other);
    if (whole % parts != 0) {
      throw new Unsolvable(
          equation.op, "it would cut a size of %d into %d parts".formatted(whole, parts));
    }
    assign(unknown, whole / parts);
  }

  private void assign(Dimension dimension, long size) {
    if (solved.putIfAbsent(dimension, size) == null) {
      pending.addAll(mentions.getOrDefault(dimension, List.of()));
    }
  }
}
