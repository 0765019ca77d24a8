package dev.settle.dataflow.engine;

import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One analysis as the engine sees it: numbered nodes, each with an equation and a fact. A subclass
 * gives the right-hand sides and declares what they read, and {@link Fixpoint} decides the order.
 *
 * <p>A fact is computed in the lattice's own {@link Cell}. While facts rise, it is that cell's
 * {@link ChangeResult} that says whether the node's readers must be visited again.
 *
 * @param <T> the type of a fact
 */
public abstract class Equations<T> {
  /**
   * What the equations read of one analysis, which may be their own.
   *
   * @param inputs lists, for each node here, the nodes of {@code source} that it reads
   */
  public record Dependency(Equations<?> source, IntGraph inputs) {}

  /** How a visit changes a node's fact. */
  enum Update {
    /** Up, to cover what the equation gives. */
    JOIN,
    /** Up, by the lattice's widening. */
    WIDEN,
    /** Down to what the equation gives, if that is less. */
    LOWER,
    /** Down, by the lattice's narrowing. */
    NARROW,
    /** To what the equation gives, whatever the fact was. */
    RECOMPUTE
  }

  private final String name;
  private final Lattice<T> lattice;
  private final T bottom;
  private final Cell<T> cell;

  /** Null stands for bottom. */
  private @Nullable Object[] facts;

  /** Starts with bottom at each of {@code size} nodes. */
  protected Equations(String name, Lattice<T> lattice, int size) {
    this.name = name;
    this.lattice = lattice;
    this.bottom = lattice.bottom();
    this.cell = lattice.newCell();
    this.facts = new Object[size];
  }

  /** Joins the right-hand side of a node's equation into a cell, and returns what the cell said. */
  protected abstract ChangeResult joinInto(Cell<T> target, int node);

  /** Returns all that {@link #joinInto} reads of the analyses that are solved together. */
  protected abstract List<Dependency> dependencies();

  /** Names a node for a message. */
  protected abstract String describe(int node);

  /** Returns the right-hand side of a node's equation. */
  protected T evaluate(int node) {
    cell.reset(bottom);
    return joinInto(cell, node) == ChangeResult.CHANGE ? cell.get() : bottom;
  }

  /**
   * Returns whether a rising fact is replaced by its equation's answer, not joined with it. For
   * monotone equations that is the same. It saves comparing a large fact with last round's, from
   * which it may differ everywhere. The head of a cycle that keeps changing is joined all the same.
   */
  protected boolean replacesFacts() {
    return false;
  }

  /** Returns whether facts mostly travel to lower nodes. This only guides the order of visits. */
  protected boolean runsBackward() {
    return false;
  }

  /**
   * Returns whether a node stands for all of its inputs, to keep dependencies linear. Its readers
   * may look at those one by one, so they are woken even if its own fact stays the same.
   */
  protected boolean isJoinNode(int node) {
    return false;
  }

  /**
   * Returns whether paths meet at a node. Given the choice, a cycle is widened there, because to
   * widen a fact that a guard has just refined would undo the guard.
   */
  protected boolean mergesPaths(int node) {
    return true;
  }

  /** Returns whether a node holds a fact that a guard has narrowed. It is never widened. */
  protected boolean isSigma(int node) {
    return false;
  }

  /** Returns the lattice that widens and narrows at the head of a cycle. */
  protected Lattice<T> latticeAt(int head) {
    return lattice;
  }

  /** Shows a fact in a message. */
  protected String print(T fact) {
    return fact.toString();
  }

  public final String name() {
    return name;
  }

  public final Lattice<T> lattice() {
    return lattice;
  }

  public final T bottom() {
    return bottom;
  }

  public final int size() {
    return facts.length;
  }

  /** Adds nodes whose facts are bottom, until there are {@code size}. */
  public final void makeRoom(int size) {
    facts = Arrays.copyOf(facts, size);
  }

  /** Returns the fact that a node has so far. */
  @SuppressWarnings("unchecked") // Java has no generic arrays.
  public T get(int node) {
    Object fact = facts[node];
    return fact == null ? bottom : (T) fact;
  }

  /** Gives a node a fact that other equations found for it. */
  public final void set(int node, T fact) {
    facts[node] = fact;
  }

  /** Gives a node the fact of another, without looking at it. */
  protected final void copy(int node, int source) {
    facts[node] = facts[source];
  }

  /** Starts from the facts that {@code earlier} has for its first {@code count} nodes. */
  public final void inherit(Equations<T> earlier, int count) {
    System.arraycopy(earlier.facts, 0, facts, 0, count);
  }

  /** Starts from the facts of {@code earlier}, where a node had the given number, or -1 if none. */
  public final void inherit(Equations<T> earlier, IntUnaryOperator oldNumber) {
    for (int node = 0; node < facts.length; node++) {
      int old = oldNumber.applyAsInt(node);
      facts[node] = old < 0 ? null : earlier.facts[old];
    }
  }

  /** Gives a node its first fact. Its readers come later, so none needs waking. */
  protected final void initialize(int node) {
    try {
      facts[node] = evaluate(node);
    } catch (RuntimeException failure) {
      throw Failures.thrownBy(name, describe(node), failure);
    }
  }

  /**
   * Gives first facts to a run of nodes. Most visits happen in this loop. A subclass that overrides
   * it gets a copy of its own, into which the compiler can inline its equations.
   */
  protected void initialize(int[] nodes, int start, int end) {
    for (int i = start; i < end; i++) {
      initialize(nodes[i]);
    }
  }

  /** Updates a node's fact, and returns whether its readers must be visited again. */
  final ChangeResult visit(int node, Update update) {
    try {
      ChangeResult result =
          switch (update) {
            case JOIN -> rise(node);
            case WIDEN -> raise(node, update);
            case LOWER -> replace(node, lesser(evaluate(node), get(node)));
            case NARROW -> replace(node, latticeAt(node).narrow(get(node), evaluate(node)));
            case RECOMPUTE -> replace(node, evaluate(node));
          };
      return ChangeResult.of(result == ChangeResult.CHANGE || isJoinNode(node));
    } catch (RuntimeException failure) {
      throw Failures.thrownBy(name, describe(node), failure);
    }
  }

  /** Raises a node's fact to cover what its equation gives. Most visits on a cycle do this. */
  protected ChangeResult rise(int node) {
    return replacesFacts() ? replace(node, evaluate(node)) : raise(node, Update.JOIN);
  }

  private ChangeResult raise(int node, Update update) {
    T old = get(node);
    cell.reset(old);
    ChangeResult result = joinInto(cell, node);
    if (result == ChangeResult.CHANGE) {
      facts[node] = update == Update.WIDEN ? latticeAt(node).widen(old, cell.get()) : cell.get();
    }
    return result;
  }

  private T lesser(T fact, T old) {
    return lattice.leq(fact, old) ? fact : old;
  }

  /** Gives a node a fact, and returns whether that differs from the one that it had. */
  protected final ChangeResult replace(int node, T fact) {
    T old = get(node);
    facts[node] = fact;
    return ChangeResult.of(!Objects.equals(fact, old));
  }

  /** Sets a node back to bottom, and returns the fact that it had. */
  final T forget(int node) {
    T old = get(node);
    facts[node] = null;
    return old;
  }

  final String printFact(int node) {
    return Failures.brief(print(get(node)));
  }
}
