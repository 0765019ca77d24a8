package dev.settle.properties;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.properties.interpreter.Execution;
import dev.settle.properties.interpreter.TaughtOp;
import dev.settle.properties.trace.Event;
import dev.settle.properties.trace.Trace;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;

/**
 * Runs the integer ops of {@code arith}, {@code cf}, {@code scf} and {@code func}, the plain ops of
 * {@code memref}, and TensorFlow's variables. A value holds its signed reading, so an {@code i1}
 * that is true holds -1, and {@code index} has 64 bits.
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

  /** What an op computes by running its regions, or functions that it names. */
  @FunctionalInterface
  public interface RegionMeaning {
    /** Returns the op's results, having run as much of {@code code} as it likes. */
    List<Long> apply(Op op, List<Long> operands, Code code);
  }

  /** The regions and callees of one op. The limits of a run end a meaning that loops forever. */
  public interface Code {
    /** Runs a region, and returns the operands of the terminator that leaves it. */
    List<Long> run(int region, List<Long> arguments);

    /** Calls the function that an attribute names, and returns its results. */
    List<Long> call(String attribute, List<Long> arguments);
  }

  private record CodeOf(Op op, Execution execution) implements Code {
    @Override
    public List<Long> run(int region, List<Long> arguments) {
      return execution.runRegion(op.region(region), arguments);
    }

    @Override
    public List<Long> call(String attribute, List<Long> arguments) {
      return execution.runCallee(op, attribute, arguments);
    }
  }

  private static final TaughtOp THREAD_ID =
      (op, operands, run) -> Collections.nCopies(op.resultCount(), (long) run.thread());

  private final Map<String, TaughtOp> taught;

  /** Makes an interpreter that knows the ops above. */
  public Interpreter() {
    this(Map.of("gpu.thread_id", THREAD_ID, "gpu.lane_id", THREAD_ID));
  }

  private Interpreter(Map<String, TaughtOp> taught) {
    this.taught = taught;
  }

  /** Returns this interpreter with a meaning for the ops called {@code opName}. */
  public Interpreter with(String opName, Meaning meaning) {
    return taught(opName, (op, operands, run) -> meaning.apply(op, operands));
  }

  /** Returns this interpreter with a meaning for an op that has regions or calls a function. */
  public Interpreter withRegions(String opName, RegionMeaning meaning) {
    return taught(opName, (op, operands, run) -> meaning.apply(op, operands, new CodeOf(op, run)));
  }

  /**
   * Returns this interpreter with an op that gives the number of its thread, as {@code
   * gpu.thread_id} does. For an analysis of information flow, it is the secret.
   */
  public Interpreter withThreadId(String opName) {
    return taught(opName, THREAD_ID);
  }

  private Interpreter taught(String opName, TaughtOp meaning) {
    Map<String, TaughtOp> all = new HashMap<>(taught);
    all.put(opName, meaning);
    return new Interpreter(all);
  }

  /**
   * Calls each public function on random arguments. Memrefs, handles and functions are not
   * reported, since they hold no number.
   *
   * @throws IllegalArgumentException at an op that has no meaning
   */
  @Override
  public void run(OpGraph graph, Random random, BiConsumer<Value, Long> observer) {
    run(graph, random, observer, (use, held) -> {});
  }

  @Override
  public void run(
      OpGraph graph,
      Random random,
      BiConsumer<Value, Long> observer,
      BiConsumer<Use, Long> atUses) {
    for (Trace trace : traces(graph, random)) {
      trace.all(Event.Defined.class).forEach(one -> observer.accept(one.value(), one.number()));
      trace.all(Event.Started.class).forEach(one -> one.numbers().forEach(atUses));
    }
  }

  /** Calls each public function on random arguments, and returns all that happens in each call. */
  public List<Trace> traces(OpGraph graph, Random random) {
    return graph.functions().stream()
        .filter(Func::isPublic)
        .map(function -> trace(function, random.nextLong(), 0))
        .toList();
  }

  /**
   * Calls one function as a thread with memory of its own. Equal seeds give equal arguments and
   * choices.
   */
  public Trace trace(Func function, long seed, int thread) {
    return new Execution(taught, seed, thread).start(function);
  }
}
