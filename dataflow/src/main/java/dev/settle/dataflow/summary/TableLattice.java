package dev.settle.dataflow.summary;

import dev.settle.lattice.Lattice;
import java.util.List;

/** Tables, ordered row by row. */
final class TableLattice<T> implements Lattice<Table<T>> {
  private final Lattice<T> facts;
  private final Table<T> bottom;

  TableLattice(Lattice<T> facts) {
    this.facts = facts;
    this.bottom = Table.of(facts.bottom());
  }

  @Override
  public Table<T> bottom() {
    return bottom;
  }

  @Override
  public Table<T> top() {
    return Table.of(facts.top());
  }

  @Override
  public Table<T> join(Table<T> a, Table<T> b) {
    return a.isSame(bottom) ? b : a.join(b, facts);
  }

  /** Joins by halves, since each join copies its rows. */
  Table<T> joinAll(List<Table<T>> tables) {
    if (tables.size() <= 1) {
      return tables.isEmpty() ? bottom : tables.get(0);
    }
    int half = tables.size() / 2;
    return join(joinAll(tables.subList(0, half)), joinAll(tables.subList(half, tables.size())));
  }
}
