package dev.settle.sharding.order;

import dev.settle.dataflow.Solver;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.explain.Explainer;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.propagation.StepListener;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The values whose sharding only the order of independent ops decides.
 *
 * <p>An analysis on the solver finds every value that may depend on the order. It can name too
 * many, so if it names any, the program is propagated in other orders. What changes then is {@link
 * #proven}, and the rest stays {@link #possible}. The answer is the same on every run.
 */
public final class OrderDependence {
  /** How many ops the other orders may have in all, which bounds the time for a large program. */
  private static final int OP_BUDGET = 250_000;

  private static final int MIN_ORDERS = 4;
  private static final int MAX_ORDERS = 128;

  private final Shardings actual;
  private final Program program;
  private final BitSet undecided;
  private final Map<Integer, Integer> witnesses = new TreeMap<>();
  private final Map<Row.Key, SortedSet<String>> others = new HashMap<>();
  private List<Contest> contests = List.of();
  private int orders;

  private OrderDependence(Shardings actual) {
    this.actual = actual;
    this.program = actual.program();
    this.undecided = new CandidateShardings(actual, new Solver()).undecided();
    if (!undecided.isEmpty() || program.hasConstraintChain()) {
      // With all ops in one place, none is after a chain of constraints, and so none must stay so.
      confirm(new Reorderings(program.inOrder(new int[program.ops().size()])));
    }
  }

  /** Analyses a program. */
  public static OrderDependence of(Program program) {
    return of(Propagation.run(program));
  }

  /** Analyses a program that has been propagated in the order of its text. */
  public static OrderDependence of(Shardings shardings) {
    return new OrderDependence(shardings);
  }

  /** Returns the rows that get another sharding in an order that was tried, in row order. */
  public List<Row> proven() {
    return others.isEmpty() ? List.of() : program.rows().stream().filter(this::isProven).toList();
  }

  /** Returns the rows that the analysis could not clear, but that no order has changed. */
  public List<Row> possible() {
    return program.rows().stream().filter(row -> isCandidate(row) && !isProven(row)).toList();
  }

  /** Returns whether an order that was tried gives a row another sharding. */
  public boolean isProven(Row row) {
    return !others.isEmpty() && others.containsKey(row.key());
  }

  /** Returns whether a row is proven or possible. */
  public boolean isCandidate(Row row) {
    return isProven(row)
        || (row.values().anySatisfy(undecided::get) && !actual.text(row).equals("dead"));
  }

  /** Returns the other shardings that a row got, sorted, as {@link Shardings#text} writes them. */
  public List<String> others(Row row) {
    return List.copyOf(others.getOrDefault(row.key(), Collections.emptySortedSet()));
  }

  /** Returns the causes of the {@link #proven} rows. Each of those is decided by one of them. */
  public List<Contest> contests() {
    return contests;
  }

  /**
   * Returns how many other orders were tried, which is none if the analysis cleared every value.
   */
  public int ordersTried() {
    return orders;
  }

  private void confirm(Reorderings reorderings) {
    int limit = Math.max(MIN_ORDERS, Math.min(MAX_ORDERS, OP_BUDGET / program.ops().size()));
    while (orders < limit && !isAllProven()) {
      int[] rank = reorderings.rank(orders);
      compare(Propagation.run(program.inOrder(rank), new StepListener() {}, rank));
      orders++;
    }
    if (!others.isEmpty()) {
      contests =
          new Contests(program, witnesses, order -> Explainer.of(program, reorderings.rank(order)))
              .among(proven());
    }
  }

  /** The analysis sees the users of a chain of constraints only as they are written. */
  private boolean isAllProven() {
    return !program.hasConstraintChain() && undecided.stream().allMatch(witnesses::containsKey);
  }

  private void compare(Shardings other) {
    BitSet changed = new BitSet();
    for (int value = 0; value < program.valueCount(); value++) {
      if (differ(actual.of(value), other.of(value))) {
        changed.set(value);
        witnesses.putIfAbsent(value, orders);
      }
    }
    for (Row row : program.rows()) {
      if (row.values().anySatisfy(changed::get) && !other.text(row).equals(actual.text(row))) {
        others.computeIfAbsent(row.key(), key -> new TreeSet<>()).add(other.text(row));
      }
    }
  }

  private static boolean differ(Sharding a, Sharding b) {
    return !a.equals(b) && !a.toString(true).equals(b.toString(true));
  }
}
