package dev.settle.dataflow;

import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One equation and one cell for each node. A subclass gives the right-hand sides, and {@link
 * Fixpoint} decides which node to visit and how.
 *
 * @param <T> the type of a fact
 */
abstract class Equations<T> {
  /** How a visit updates a cell with what the node's equation now gives. */
  enum Update {
    ASSIGN,
    JOIN,
    WIDEN,
    LOWER,
    NARROW
  }

  final String name;
  final Lattice<T> lattice;
  final T bottom;

  /** What {@link Fixpoint} notes during a solve for the repairs that may follow. */
  final BitSet visitedOnce = new BitSet();

  /** Null stands for bottom. */
  private final @Nullable Cell<T>[] cells;

  private Cell<T> lastAssigned;

  @SuppressWarnings("unchecked") // Java has no generic arrays.
  Equations(String name, Lattice<T> lattice, int size) {
    this.name = name;
    this.lattice = lattice;
    this.bottom = lattice.bottom();
    this.cells = (Cell<T>[]) new Cell<?>[size];
    this.lastAssigned = lattice.newCell();
  }

  /** Returns the right-hand side of a node's equation, given the facts so far. */
  abstract T evaluate(int node);

  /** Names a node for a message. */
  abstract String describe(int node);

  /** Returns the lattice that widens and narrows at the head of a cycle. */
  Lattice<T> latticeAt(int head) {
    return lattice;
  }

  String print(T fact) {
    return fact.toString();
  }

  final int size() {
    return cells.length;
  }

  final T get(int node) {
    Cell<T> cell = cells[node];
    return cell == null ? bottom : cell.get();
  }

  /** Gives the nodes at some positions the values of their equations. */
  final void assignAll(Schedule schedule, int start, int end) {
    int position = start;
    try {
      for (; position < end; position++) {
        int node = schedule.node(position);
        cells[node] = sharedCell(evaluate(node));
      }
    } catch (RuntimeException failure) {
      throw SolverException.failed(name, describe(schedule.node(position)), failure);
    }
  }

  final ChangeResult visit(int node, Update update) {
    try {
      T fact = evaluate(node);
      return switch (update) {
        case ASSIGN -> assign(node, fact);
        case JOIN -> ownCell(node).join(fact);
        case WIDEN -> ownCell(node).widen(fact);
        case LOWER -> lower(node, fact);
        case NARROW -> ownCell(node).narrow(fact);
      };
    } catch (RuntimeException failure) {
      throw SolverException.failed(name, describe(node), failure);
    }
  }

  private ChangeResult assign(int node, T fact) {
    if (Objects.equals(fact, get(node))) {
      return ChangeResult.NO_CHANGE;
    }
    cells[node] = sharedCell(fact);
    return ChangeResult.CHANGE;
  }

  /** Gives a head the fact of its equation, if that is less than the one it has. */
  private ChangeResult lower(int head, T fact) {
    T old = get(head);
    if (fact.equals(old) || !lattice.leq(fact, old)) {
      return ChangeResult.NO_CHANGE;
    }
    cells[head] = null;
    ownCell(head).join(fact);
    return ChangeResult.CHANGE;
  }

  /** An assigned cell is only ever replaced, so a run of nodes with one fact can share one. */
  private Cell<T> sharedCell(T fact) {
    T last = lastAssigned.get();
    if (fact != last && !fact.equals(last)) {
      lastAssigned = lattice.newCell();
      lastAssigned.join(fact);
    }
    return lastAssigned;
  }

  private Cell<T> ownCell(int node) {
    Cell<T> cell = cells[node];
    if (cell == null) {
      cell = latticeAt(node).newCell();
      cells[node] = cell;
    }
    return cell;
  }

  /**
   * Sets the nodes at some positions back to bottom. Returns a test of whether the fact at such a
   * position differs from the one that was forgotten.
   */
  final IntPredicate forget(Schedule schedule, int start, int end) {
    Object[] before = new Object[end - start];
    for (int position = start; position < end; position++) {
      int node = schedule.node(position);
      if (node < size()) {
        before[position - start] = get(node);
        cells[node] = null;
      }
    }
    return position ->
        schedule.node(position) < size()
            && !Objects.equals(before[position - start], get(schedule.node(position)));
  }

  /** Starts from the facts that {@code earlier} has for its first {@code count} nodes. */
  final void inherit(Equations<T> earlier, int count) {
    System.arraycopy(earlier.cells, 0, cells, 0, count);
  }

  final String printFact(int node) {
    return SolverException.brief(print(get(node)));
  }
}
