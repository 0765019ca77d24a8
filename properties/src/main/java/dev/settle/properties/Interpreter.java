package dev.settle.properties;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.properties.reference.Execution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * Runs the integer ops of {@code arith}, {@code cf}, {@code scf} and {@code func}. A value holds
 * its signed reading, so an {@code i1} that is true holds -1, and {@code index} has 64 bits.
 *
 * <p>It also runs {@code tf.For}, and ops whose flow is unknown: those with regions or successors,
 * those that name a function, and foreign terminators. Such an op chooses at random which region,
 * callee, successor or return to take, and which of the values that went in comes out where.
 *
 * <p>A run stops at undefined behaviour, such as a division by zero, and after a few hundred ops.
 * The interpreter is immutable, and shares no code with the analyses that it is used to check.
 */
public final class Interpreter implements Semantics<Long> {
  /** What an op with no regions computes. */
  @FunctionalInterface
  public interface Meaning {
    /** Returns the op's results, which the interpreter wraps around to their types. */
    List<Long> apply(Op op, List<Long> operands);
  }

  private final Map<String, BiFunction<Op, List<Long>, List<Long>>> meanings;

  /** Makes an interpreter that knows the four dialects. */
  public Interpreter() {
    this(Map.of());
  }

  private Interpreter(Map<String, BiFunction<Op, List<Long>, List<Long>>> meanings) {
    this.meanings = meanings;
  }

  /** Returns this interpreter with a meaning for the ops called {@code opName}. */
  public Interpreter with(String opName, Meaning meaning) {
    Map<String, BiFunction<Op, List<Long>, List<Long>>> all = new HashMap<>(meanings);
    all.put(opName, meaning::apply);
    return new Interpreter(all);
  }

  /**
   * Calls each public function on random arguments.
   *
   * @throws IllegalArgumentException at an op that has no meaning
   */
  @Override
  public void run(OpGraph graph, Random random, BiConsumer<Value, Long> observer) {
    for (Func function : graph.functions()) {
      if (function.isPublic()) {
        new Execution(meanings, random, observer).start(function);
      }
    }
  }
}
