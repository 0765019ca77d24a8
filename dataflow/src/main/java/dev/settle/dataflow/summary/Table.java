package dev.settle.dataflow.summary;

import dev.settle.lattice.Lattice;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * The fact of a node as a function of what its procedure is passed. It has a part that holds in
 * every call, and a row for each <em>key</em>: what is added when one atom comes in at one entry.
 * The table of an exit is the procedure's summary.
 *
 * @param <T> the type of a fact
 */
final class Table<T> {
  private static final long[] NO_KEYS = {};
  private static final Object[] NO_FACTS = {};

  private final T always;

  /** Ascending, so that those of one entry stand together. */
  private final long[] keys;

  private final Object[] facts;

  /** A cache of an immutable value, so threads may race for it. */
  private @Nullable T total;

  private Table(T always, long[] keys, Object[] facts) {
    this.always = always;
    this.keys = keys;
    this.facts = facts;
  }

  /** Returns a table with no rows. */
  static <T> Table<T> of(T always) {
    return new Table<>(always, NO_KEYS, NO_FACTS);
  }

  static long key(int entry, int atom) {
    return ((long) entry << Integer.SIZE) | atom;
  }

  /** Returns the keys of some tables, in order and each once. It may not be a copy. */
  static <T> long[] keysOf(List<Table<T>> tables) {
    long[] first = tables.get(0).keys;
    if (tables.size() == 1 || (tables.size() == 2 && Arrays.equals(first, tables.get(1).keys))) {
      return first;
    }
    LongHashSet keys = new LongHashSet();
    tables.forEach(table -> keys.addAll(table.keys));
    return keys.toSortedArray();
  }

  T always() {
    return always;
  }

  Table<T> withAlways(T fact) {
    return fact == always ? this : new Table<>(fact, keys, facts);
  }

  int rows() {
    return keys.length;
  }

  long key(int row) {
    return keys[row];
  }

  int entry(int row) {
    return (int) (keys[row] >>> Integer.SIZE);
  }

  /** Returns the first row after those that have the entry of {@code row}. */
  int endOfEntry(int row) {
    int found = Arrays.binarySearch(keys, row, keys.length, key(entry(row) + 1, 0));
    return found < 0 ? ~found : found;
  }

  @SuppressWarnings("unchecked") // Java has no generic arrays.
  T fact(int row) {
    return (T) facts[row];
  }

  T get(long key, T otherwise) {
    int row = Arrays.binarySearch(keys, key);
    return row < 0 ? otherwise : fact(row);
  }

  /** Returns the join over all calls. A table has rows only for what some call passes. */
  T total(Lattice<T> lattice) {
    T joined = total;
    if (joined == null) {
      joined = always;
      for (int row = 0; row < rows(); row++) {
        joined = lattice.join(joined, fact(row));
      }
      total = joined;
    }
    return joined;
  }

  /** Joins row by row. Returns this table itself if that changes nothing. */
  Table<T> join(Table<T> other, Lattice<T> lattice) {
    if (isSame(other)) {
      return this;
    }
    T joined = lattice.join(always, other.always);
    if (other.rows() == 0 || other.facts == facts) {
      return withAlways(joined);
    }
    if (rows() == 0) {
      return other.withAlways(joined);
    }
    Builder<T> merged = new Builder<>(rows() + other.rows());
    int mine = 0;
    int theirs = 0;
    while (mine < rows() || theirs < other.rows()) {
      long left = mine < rows() ? keys[mine] : Long.MAX_VALUE;
      long right = theirs < other.rows() ? other.keys[theirs] : Long.MAX_VALUE;
      if (left < right) {
        merged.add(left, fact(mine++));
      } else if (right < left) {
        merged.add(right, other.fact(theirs++));
      } else {
        merged.add(left, lattice.join(fact(mine++), other.fact(theirs++)));
      }
    }
    return merged.build(joined, this);
  }

  @SuppressWarnings("ReferenceEquality") // Sharing is what makes large tables cheap.
  boolean isSame(Table<T> other) {
    return this == other;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table<?> table
        && Arrays.equals(keys, table.keys)
        && always.equals(table.always)
        && Arrays.equals(facts, table.facts);
  }

  @Override
  public int hashCode() {
    return Objects.hash(always, Arrays.hashCode(keys), Arrays.hashCode(facts));
  }

  /** Takes rows in the order of their keys. */
  static final class Builder<T> {
    private final long[] keys;
    private final Object[] facts;
    private int rows;

    Builder(int mostRows) {
      keys = new long[mostRows];
      facts = new Object[mostRows];
    }

    void add(long key, T fact) {
      keys[rows] = key;
      facts[rows++] = fact;
    }

    /** Shares what it can with a table that is likely to be the same, as most are. */
    Table<T> build(T always, Table<T> likely) {
      boolean sameKeys = Arrays.equals(keys, 0, rows, likely.keys, 0, likely.rows());
      if (sameKeys && Arrays.equals(facts, 0, rows, likely.facts, 0, rows)) {
        return likely.withAlways(always);
      }
      return new Table<>(
          always, sameKeys ? likely.keys : Arrays.copyOf(keys, rows), Arrays.copyOf(facts, rows));
    }
  }
}
