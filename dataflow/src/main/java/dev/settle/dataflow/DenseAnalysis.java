package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dataflow problem with a fact at each program point: before and after each op, and at the entry
 * of each block. The solver takes the fact through regions, branches and calls, and leaves bottom
 * in dead code.
 *
 * <p>An op that runs regions or callees hands them the fact before it. Its transfer function runs
 * on what they hand back. Going backward every edge is reversed.
 *
 * <p>Some ops run in no fixed order: those of a TensorFlow graph, of a parallel loop or of a GPU
 * kernel. Such code, with all that it calls, has a single fact, which covers every interleaving of
 * its ops. {@link #inOneOrder} gives that up for precision.
 *
 * <p>An analysis is immutable, and is told from others by identity, as an {@link Analysis} is.
 *
 * @param <T> the type of a fact
 */
public final class DenseAnalysis<T> implements OpAnalysis<T> {
  private final String name;
  private final Direction direction;
  private final Lattice<T> lattice;
  private final DenseTransfer<T> transfer;

  // Set only on a copy that no one else has seen yet.
  private @Nullable Function<Op, T> boundary;
  private BiFunction<Jump, T, T> jumpTransfer = (jump, fact) -> fact;
  private List<Supplier<? extends OpAnalysis<?>>> reads = List.of();
  private boolean followsCalls = true;
  private boolean interleaves = true;
  private BiFunction<OpGraph, T, String> printer = (graph, fact) -> fact.toString();

  private DenseAnalysis(
      String name, Direction direction, Lattice<T> lattice, DenseTransfer<T> transfer) {
    this.name = name;
    this.direction = direction;
    this.lattice = lattice;
    this.transfer = transfer;
  }

  /** Returns an analysis that computes the fact after an op from the one before it. */
  public static <T> DenseAnalysis<T> forward(
      String name, Lattice<T> lattice, DenseTransfer<T> transfer) {
    return new DenseAnalysis<>(name, Direction.FORWARD, lattice, transfer);
  }

  /** Returns an analysis that computes the fact before an op from the one after it. */
  public static <T> DenseAnalysis<T> backward(
      String name, Lattice<T> lattice, DenseTransfer<T> transfer) {
    return new DenseAnalysis<>(name, Direction.BACKWARD, lattice, transfer);
  }

  /**
   * Sets the fact that unseen code leaves. The default is top. It adds to the facts that cross such
   * code, and never hides them.
   *
   * @param fact is given a function or a module, for its start going forward and its ends going
   *     backward, if it is an entry point; or an op whose flow is unknown; or a call of a function
   *     with no body
   */
  public DenseAnalysis<T> boundary(Function<Op, T> fact) {
    DenseAnalysis<T> refined = copy();
    refined.boundary = fact;
    return refined;
  }

  /**
   * Sets what a jump does to the fact as control enters a block, or comes back from a region or a
   * callee. By default it copies it. The jump has its guard, and the values that it carries.
   */
  public DenseAnalysis<T> along(BiFunction<Jump, T, T> carry) {
    DenseAnalysis<T> refined = copy();
    refined.jumpTransfer = carry;
    return refined;
  }

  /** Lets the transfer function read the facts of {@code other}, which the solver then loads. */
  public DenseAnalysis<T> reading(OpAnalysis<?> other) {
    return reading(() -> other);
  }

  /** Is {@link Analysis#reading(Supplier)}, for an analysis that reads this one in turn. */
  public DenseAnalysis<T> reading(Supplier<? extends OpAnalysis<?>> other) {
    List<Supplier<? extends OpAnalysis<?>>> all = new ArrayList<>(reads);
    all.add(other);
    DenseAnalysis<T> refined = copy();
    refined.reads = List.copyOf(all);
    return refined;
  }

  /**
   * Keeps facts out of callees, for those that are about one function's own values. Each function
   * starts from the {@link #boundary}, and the transfer function alone says what a call does.
   */
  public DenseAnalysis<T> withinFunctions() {
    DenseAnalysis<T> refined = copy();
    refined.followsCalls = false;
    return refined;
  }

  /**
   * Runs concurrent code in one of its possible orders: a TensorFlow graph in its {@link
   * dev.settle.graph.flow.ExecutionOrder}, and a parallel loop one iteration after another. The
   * facts then hold only as far as ops that may run at the same time do not affect each other.
   */
  public DenseAnalysis<T> inOneOrder() {
    DenseAnalysis<T> refined = copy();
    refined.interleaves = false;
    return refined;
  }

  /** Sets how a fact is shown in messages. The default is its {@code toString}. */
  public DenseAnalysis<T> printing(BiFunction<OpGraph, T, String> show) {
    DenseAnalysis<T> refined = copy();
    refined.printer = show;
    return refined;
  }

  private DenseAnalysis<T> copy() {
    DenseAnalysis<T> copy = new DenseAnalysis<>(name, direction, lattice, transfer);
    copy.boundary = boundary;
    copy.jumpTransfer = jumpTransfer;
    copy.reads = reads;
    copy.followsCalls = followsCalls;
    copy.interleaves = interleaves;
    copy.printer = printer;
    return copy;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Direction direction() {
    return direction;
  }

  @Override
  public Lattice<T> lattice() {
    return lattice;
  }

  /** Returns the transfer function. */
  public DenseTransfer<T> transfer() {
    return transfer;
  }

  /** Returns what {@link #along} set. */
  public BiFunction<Jump, T, T> jumpTransfer() {
    return jumpTransfer;
  }

  /** Returns the fact at a {@link #boundary}. */
  public T factAt(Op place) {
    return boundary == null ? lattice.top() : boundary.apply(place);
  }

  /** Returns false if this analysis stays {@link #withinFunctions}. */
  public boolean followsCalls() {
    return followsCalls;
  }

  /** Returns false if this analysis runs {@link #inOneOrder}. */
  public boolean interleaves() {
    return interleaves;
  }

  @Override
  public List<OpAnalysis<?>> reads() {
    return reads.stream()
        .<OpAnalysis<?>>map(other -> Objects.requireNonNull(other.get(), name + " reads null"))
        .toList();
  }

  @Override
  public String print(OpGraph graph, T fact) {
    return printer.apply(graph, fact);
  }

  @Override
  public String toString() {
    return name;
  }
}
