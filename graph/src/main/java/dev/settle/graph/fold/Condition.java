package dev.settle.graph.fold;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;

/**
 * The test of a guard, with the values that it is computed from. Passing the test may say something
 * of each of them: {@code %x rem 16 == 0} says that {@code %x} is a multiple of 16.
 */
public final class Condition {
  /** How many ops back the sources reach. Copies and ops on truth values do not count. */
  public static final int DEPTH = 3;

  /** The sources do not reach behind an op that has more operands than this. */
  public static final int MAX_OPERANDS = 8;

  // These limits keep the cost of a guard constant.
  private static final int MAX_SOURCES = 64;
  private static final int MAX_PARTS = 64;

  private final Guard.Test test;

  /** How many ops back each source lies. */
  private final Map<Value, Integer> depths = new LinkedHashMap<>();

  private final List<Value> sources;

  private Condition(Guard.Test test) {
    this.test = test;
    Deque<Value> pending = new ArrayDeque<>();
    add(test.value(), 0, pending);
    while (!pending.isEmpty()) {
      Value value = pending.removeFirst();
      int depth = depths.getOrDefault(value, DEPTH);
      Value origin = Copies.origin(value);
      if (origin != value) {
        add(origin, depth, pending);
      } else {
        value.definingOp().ifPresent(op -> addOperands(op, depth, pending));
      }
    }
    sources = List.copyOf(depths.keySet());
  }

  /** Finds the sources of a test. */
  public static Condition of(Guard.Test test) {
    return new Condition(test);
  }

  private void addOperands(Op op, int depth, Deque<Value> pending) {
    if (op.operandCount() <= MAX_OPERANDS && op.regions().isEmpty()) {
      boolean isLogic = true;
      for (Value operand : op.operands()) {
        isLogic &= Implications.isTruthValue(operand);
      }
      for (Value operand : op.operands()) {
        add(operand, isLogic ? depth : depth + 1, pending);
      }
    }
  }

  private void add(Value value, int depth, Deque<Value> pending) {
    boolean hasRoom = depths.size() < MAX_SOURCES && !value.type().isControl();
    if (hasRoom && depth < depths.getOrDefault(value, DEPTH + 1)) {
      depths.put(value, depth);
      pending.add(value);
    }
  }

  /**
   * Returns the tested value, and the values up to {@link #DEPTH} ops behind it: the nearest 64.
   * The search stops at an op that has regions or more than eight operands.
   */
  public List<Value> sources() {
    return sources;
  }

  /**
   * Returns whether passing the test may say something new of a value: any source but a literal.
   */
  public boolean narrows(Value value) {
    return depths.containsKey(value) && !value.owner().has(Trait.CONSTANT);
  }

  /**
   * Narrows a fact by the test, and by each simpler test that it is made of. Both sides of a true
   * "and" narrow it in turn. The sides of a true "or" narrow it apart, and the results are joined.
   *
   * @param byOneTest gives what is left of a fact once a test has passed. It gets each test with
   *     the {@linkplain Copies#origin origin} of the tested value.
   */
  public <T> T narrow(T fact, BiFunction<T, Guard.Test, T> byOneTest, BinaryOperator<T> join) {
    return new Narrowing<>(byOneTest, join).apply(fact, test);
  }

  /** Counts the parts, since a condition that uses its parts twice has exponentially many. */
  private final class Narrowing<T> {
    private final BiFunction<T, Guard.Test, T> byOneTest;
    private final BinaryOperator<T> join;
    private int parts;

    Narrowing(BiFunction<T, Guard.Test, T> byOneTest, BinaryOperator<T> join) {
      this.byOneTest = byOneTest;
      this.join = join;
    }

    T apply(T fact, Guard.Test given) {
      Value tested = Copies.origin(given.value());
      if (++parts > MAX_PARTS || !depths.containsKey(tested)) {
        return fact;
      }
      Guard.Test part = new Guard.Test(tested, given.cases(), given.member());
      T narrowed = byOneTest.apply(fact, part);
      if (!tested.definingOp().map(Op::operands).filter(sources::containsAll).isPresent()) {
        return narrowed;
      }
      return Implications.of(part).stream()
          .map(alternative -> applyAll(narrowed, alternative))
          .reduce(join)
          .orElse(narrowed);
    }

    private T applyAll(T fact, List<Guard.Test> tests) {
      T narrowed = fact;
      for (Guard.Test part : tests) {
        narrowed = apply(narrowed, part);
      }
      return narrowed;
    }
  }
}
