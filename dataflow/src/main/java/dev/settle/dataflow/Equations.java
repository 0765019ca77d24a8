package dev.settle.dataflow;

import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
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
    NARROW
  }

  final String name;
  final Lattice<T> lattice;
  final T bottom;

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

  /**
   * Gives a node the value of its equation. An assigned cell is never updated again, only replaced,
   * so a run of nodes with one fact can share a cell.
   */
  final void assign(int node) {
    T fact = evaluate(node);
    if (fact != lastAssigned.get()) {
      lastAssigned = lattice.newCell();
      lastAssigned.join(fact);
    }
    cells[node] = lastAssigned;
  }

  final ChangeResult visit(int node, Update update) {
    try {
      return switch (update) {
        case JOIN -> ownCell(node).join(evaluate(node));
        case WIDEN -> ownCell(node).widen(evaluate(node));
        case NARROW -> ownCell(node).narrow(evaluate(node));
        case ASSIGN -> {
          T before = get(node);
          assign(node);
          yield ChangeResult.of(!get(node).equals(before));
        }
      };
    } catch (RuntimeException failure) {
      throw SolverException.failed(name, describe(node), failure);
    }
  }

  private Cell<T> ownCell(int node) {
    Cell<T> cell = cells[node];
    if (cell == null) {
      cell = lattice.newCell();
      cells[node] = cell;
    }
    return cell;
  }

  final void reset(int node) {
    cells[node] = null;
  }

  /** Starts from the facts that {@code earlier} has for its first {@code count} nodes. */
  final void inherit(Equations<T> earlier, int count) {
    System.arraycopy(earlier.cells, 0, cells, 0, count);
  }

  final String printFact(int node) {
    return SolverException.brief(print(get(node)));
  }
}
