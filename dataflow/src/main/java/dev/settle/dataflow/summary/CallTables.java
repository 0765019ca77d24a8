package dev.settle.dataflow.summary;

import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * Takes {@link Table}s into a procedure and back out, which is where facts are split into atoms.
 * Many calls may pass one large set, or one that grows, so only its {@linkplain Lattice#excess
 * excess} over the last is split.
 */
final class CallTables<T> {
  /** A look-up of more atoms than this is remembered. */
  private static final int MANY = 16;

  private record LookUp<T>(Table<T> summary, T passed, T result) {}

  private final Lattice<T> lattice;
  private final T nothing;
  private final ObjectIntHashMap<T> numbers = new ObjectIntHashMap<>();
  private final List<T> atoms = new ArrayList<>();
  private final IntObjectHashMap<LookUp<T>> latestByEntry = new IntObjectHashMap<>();

  CallTables(Lattice<T> lattice) {
    this.lattice = lattice;
    this.nothing = lattice.bottom();
  }

  /** Returns the table of an entry, which may share memory with the one that it has so far. */
  Table<T> entered(int entry, List<Table<T>> passed, Table<T> soFar) {
    IntHashSet found = new IntHashSet();
    T previous = nothing;
    for (Table<T> table : passed) {
      if (table.always() != nothing) {
        addAtoms(lattice.excess(table.always(), previous).orElse(table.always()), found);
        previous = table.always();
      }
      for (int row = 0; row < table.rows(); row++) {
        addAtoms(table.fact(row), found);
      }
    }
    Table.Builder<T> rows = new Table.Builder<>(found.size());
    for (int atom : found.toSortedArray()) {
      rows.add(Table.key(entry, atom), atoms.get(atom));
    }
    return rows.build(nothing, soFar);
  }

  private void addAtoms(T fact, IntHashSet to) {
    for (T atom : lattice.atoms(fact)) {
      to.add(numberOf(atom));
    }
  }

  private int numberOf(T atom) {
    int number = numbers.getIfAbsentPut(atom, atoms.size());
    if (number == atoms.size()) {
      atoms.add(atom);
    }
    return number;
  }

  /** Returns what comes back of all that a caller passes to one entry, by the caller's own keys. */
  Table<T> through(Table<T> summary, int entry, Table<T> passed) {
    Table.Builder<T> rows = new Table.Builder<>(passed.rows());
    for (int row = 0; row < passed.rows(); row++) {
      T fact = lookUp(summary, entry, lattice.atoms(passed.fact(row)));
      if (fact != nothing) {
        rows.add(passed.key(row), fact);
      }
    }
    return rows.build(lookUpFromLatest(summary, entry, passed.always()), passed);
  }

  private T lookUpFromLatest(Table<T> summary, int entry, T passed) {
    LookUp<T> latest = latestByEntry.get(entry);
    if (latest != null && latest.summary().isSame(summary)) {
      Optional<T> excess = lattice.excess(passed, latest.passed());
      if (excess.isPresent()) {
        T more = lookUp(summary, entry, lattice.atoms(excess.get()));
        boolean isUnchanged = latest.result() == latest.passed() && more.equals(excess.get());
        T result = isUnchanged ? passed : lattice.join(latest.result(), more);
        latestByEntry.put(entry, new LookUp<>(summary, passed, result));
        return result;
      }
    }
    List<T> all = lattice.atoms(passed);
    T found = lookUp(summary, entry, all);
    // A fact that comes back unchanged stays the same object, which is quick to compare and join.
    T result = found.equals(passed) ? passed : found;
    if (all.size() > MANY) {
      latestByEntry.put(entry, new LookUp<>(summary, passed, result));
    }
    return result;
  }

  /** Joins the summary's rows for some atoms. */
  private T lookUp(Table<T> summary, int entry, List<T> passed) {
    T joined = nothing;
    for (T atom : passed) {
      T fact = summary.get(Table.key(entry, numberOf(atom)), nothing);
      joined = joined == nothing ? fact : lattice.join(joined, fact);
    }
    return joined;
  }
}
