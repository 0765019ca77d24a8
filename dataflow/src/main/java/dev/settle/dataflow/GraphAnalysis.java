package dev.settle.dataflow;

import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dataflow problem on any directed JGraphT graph or {@link ListedGraph}, such as a control-flow
 * or call graph. It is immutable: each method that refines it returns another analysis.
 *
 * <p>The fact that enters a vertex is the join of its {@linkplain #boundary(Function) boundary} and
 * of what its edges bring. The transfer function makes of that the fact that leaves. All functions
 * must be pure and monotone. Every vertex is visited, so a backward problem also covers a loop with
 * no exit.
 *
 * @param <V> the type of a vertex
 * @param <E> the type of an edge
 * @param <T> the type of a fact
 */
public final class GraphAnalysis<V, E, T> {
  /** A transfer function that reads other analyses. */
  @FunctionalInterface
  public interface VertexTransfer<V, T> {
    /** Returns the fact that leaves a vertex, given the one that enters it. */
    T apply(V vertex, T fact, GraphFacts others);
  }

  /** An edge function that sees both sides of the vertex that its fact comes from. */
  @FunctionalInterface
  public interface TwoSidedTransfer<E, T> {
    /** Returns what the edge carries. "Before" and "after" are as in {@link GraphSolution}. */
    T apply(E edge, T before, T after);
  }

  /** An edge function that sees both sides of a vertex, and what other analyses know there. */
  @FunctionalInterface
  public interface EdgeTransfer<E, T> {
    /** Returns what the edge carries. All facts are of the vertex that it carries them from. */
    T apply(E edge, T before, T after, GraphFacts others);
  }

  private final String name;
  private final Direction direction;
  private final Lattice<T> lattice;
  private final VertexTransfer<V, T> transfer;

  // Set only on a copy that has not been returned yet.
  private Function<V, T> boundary;
  private EdgeTransfer<E, T> edgeTransfer;
  private boolean edgesSeeBothSides;
  private List<Supplier<? extends GraphAnalysis<V, E, ?>>> reads = List.of();
  private @Nullable Function<E, EdgeRole> roles;
  private boolean isDistributive;

  private GraphAnalysis(
      String name, Direction direction, Lattice<T> lattice, VertexTransfer<V, T> transfer) {
    this.name = name;
    this.direction = direction;
    this.lattice = lattice;
    this.transfer = transfer;
    this.boundary = vertex -> lattice.bottom();
    this.edgeTransfer = (edge, before, after, others) -> leaving(before, after);
  }

  /** Returns a problem whose facts follow the edges, with nothing entering from outside. */
  public static <V, E, T> GraphAnalysis<V, E, T> forward(
      String name, Lattice<T> lattice, BiFunction<V, T, T> transfer) {
    return forward(name, lattice, (vertex, fact, others) -> transfer.apply(vertex, fact));
  }

  /** Returns a forward problem whose transfer function sees the analyses that it reads. */
  public static <V, E, T> GraphAnalysis<V, E, T> forward(
      String name, Lattice<T> lattice, VertexTransfer<V, T> transfer) {
    return new GraphAnalysis<>(name, Direction.FORWARD, lattice, transfer);
  }

  /** Returns a problem whose facts go against the edges, with nothing entering from outside. */
  public static <V, E, T> GraphAnalysis<V, E, T> backward(
      String name, Lattice<T> lattice, BiFunction<V, T, T> transfer) {
    return backward(name, lattice, (vertex, fact, others) -> transfer.apply(vertex, fact));
  }

  /** Returns a backward problem whose transfer function sees the analyses that it reads. */
  public static <V, E, T> GraphAnalysis<V, E, T> backward(
      String name, Lattice<T> lattice, VertexTransfer<V, T> transfer) {
    return new GraphAnalysis<>(name, Direction.BACKWARD, lattice, transfer);
  }

  /** Returns this problem with {@code fact} entering each vertex from outside, in every context. */
  public GraphAnalysis<V, E, T> boundary(Function<V, T> fact) {
    GraphAnalysis<V, E, T> refined = copy();
    refined.boundary = fact;
    return refined;
  }

  /** Returns this problem with edges that change the fact that leaves a vertex. */
  public GraphAnalysis<V, E, T> along(BiFunction<E, T, T> carry) {
    GraphAnalysis<V, E, T> refined = copy();
    refined.edgeTransfer =
        (edge, before, after, others) -> carry.apply(edge, leaving(before, after));
    refined.edgesSeeBothSides = false;
    refined.isDistributive = false;
    return refined;
  }

  /**
   * Returns this problem with edges that see both sides of the vertex that they carry a fact from.
   * The edge to an exception handler needs that, since the vertex may throw before it has its
   * effect.
   */
  public GraphAnalysis<V, E, T> along(TwoSidedTransfer<E, T> carry) {
    return along((edge, before, after, others) -> carry.apply(edge, before, after));
  }

  /** Returns this problem with edges that see both sides, and the analyses that it reads. */
  public GraphAnalysis<V, E, T> along(EdgeTransfer<E, T> carry) {
    GraphAnalysis<V, E, T> refined = copy();
    refined.edgeTransfer = carry;
    refined.edgesSeeBothSides = true;
    refined.isDistributive = false;
    return refined;
  }

  /**
   * Lets this problem's functions read the facts of {@code other}, which the solver then loads. It
   * may run in either direction. Under {@link Solver#withContext}, its facts are those of the same
   * context if both name the same calls, and otherwise the join of all contexts.
   */
  public GraphAnalysis<V, E, T> reading(GraphAnalysis<V, E, ?> other) {
    return reading(() -> other);
  }

  /**
   * Reads an analysis that does not exist yet, so that two can read each other. They are solved to
   * one fixpoint, and each must be monotone in the facts of the other.
   */
  public GraphAnalysis<V, E, T> reading(Supplier<? extends GraphAnalysis<V, E, ?>> other) {
    List<Supplier<? extends GraphAnalysis<V, E, ?>>> all = new ArrayList<>(reads);
    all.add(other);
    GraphAnalysis<V, E, T> refined = copy();
    refined.reads = List.copyOf(all);
    return refined;
  }

  /**
   * Says which edges are calls and returns, so that a solver with a context can send a fact back
   * only to the call that it came from. The vertices that other edges connect form a procedure. A
   * fact that should pass a call by needs such an edge from the call to where it returns.
   */
  public GraphAnalysis<V, E, T> matchingCalls(Function<E, EdgeRole> role) {
    GraphAnalysis<V, E, T> refined = copy();
    refined.roles = role;
    return refined;
  }

  /**
   * Declares that the transfer and edge functions distribute: what one makes of a join of facts is
   * the join of what it makes of each. That holds if no output needs two inputs at once, as when
   * members of a set are only added, removed or copied. {@link Solver#withAllContexts} needs it,
   * and checked mode tests it there. Call it after {@code along}, which withdraws it.
   *
   * @throws IllegalArgumentException if the lattice is not {@linkplain Lattice#isDistributive
   *     distributive}
   */
  public GraphAnalysis<V, E, T> distributive() {
    if (!lattice.isDistributive()) {
      throw new IllegalArgumentException("the lattice of " + name + " is not distributive");
    }
    GraphAnalysis<V, E, T> refined = copy();
    refined.isDistributive = true;
    return refined;
  }

  private GraphAnalysis<V, E, T> copy() {
    GraphAnalysis<V, E, T> copy = new GraphAnalysis<>(name, direction, lattice, transfer);
    copy.boundary = boundary;
    copy.edgeTransfer = edgeTransfer;
    copy.edgesSeeBothSides = edgesSeeBothSides;
    copy.reads = reads;
    copy.roles = roles;
    copy.isDistributive = isDistributive;
    return copy;
  }

  private T leaving(T before, T after) {
    return direction == Direction.FORWARD ? after : before;
  }

  /** Returns what messages call the analysis. */
  public String name() {
    return name;
  }

  /** Returns whether facts follow the edges or go against them. */
  public Direction direction() {
    return direction;
  }

  /** Returns the lattice of the facts. */
  public Lattice<T> lattice() {
    return lattice;
  }

  /** Returns the function that gives the fact that leaves a vertex. */
  public VertexTransfer<V, T> transfer() {
    return transfer;
  }

  /** Returns the function that gives what enters a vertex from outside the graph. */
  public Function<V, T> boundary() {
    return boundary;
  }

  /** Returns the function that gives what an edge carries. */
  public EdgeTransfer<E, T> edgeTransfer() {
    return edgeTransfer;
  }

  /** Returns whether the edge function may look at more than the fact that leaves a vertex. */
  public boolean edgesSeeBothSides() {
    return edgesSeeBothSides;
  }

  /** Returns the analyses that this one reads. */
  public List<GraphAnalysis<V, E, ?>> reads() {
    if (reads.isEmpty()) {
      return List.of();
    }
    return reads.stream().<GraphAnalysis<V, E, ?>>map(Supplier::get).toList();
  }

  /** Returns the function that tells calls and returns, if the analysis has one. */
  public Optional<Function<E, EdgeRole>> roles() {
    return Optional.ofNullable(roles);
  }

  /** Returns whether the analysis was declared {@link #distributive}. */
  public boolean isDistributive() {
    return isDistributive;
  }

  @Override
  public String toString() {
    return name;
  }
}
