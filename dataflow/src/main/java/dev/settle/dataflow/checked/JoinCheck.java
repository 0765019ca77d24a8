package dev.settle.dataflow.checked;

import dev.settle.dataflow.SolverException;
import dev.settle.dataflow.engine.Failures;
import dev.settle.lattice.Lattice;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/**
 * Tests the laws of a lattice's join on the facts that a solve joins. With a join that breaks one,
 * the answer depends on the order of visits, or loses facts.
 *
 * @param <T> the type of a fact
 */
public final class JoinCheck<T> {
  /** How many earlier facts are kept as third operands, for associativity. */
  private static final int REMEMBERED = 4;

  private final String analysis;
  private final Lattice<T> lattice;
  private final Function<T, String> printer;
  private final Deque<T> recent = new ArrayDeque<>();

  /** Makes a check whose messages name {@code analysis}, and show facts with {@code printer}. */
  public JoinCheck(String analysis, Lattice<T> lattice, Function<T, String> printer) {
    this.analysis = analysis;
    this.lattice = lattice;
    this.printer = printer;
  }

  /** Checks the join of two facts. */
  public synchronized void observe(T a, T b) {
    T joined = lattice.join(a, b);
    requireJoin("idempotent", b, b, b);
    requireJoin("commutative", b, a, joined);
    requireJoin("unchanged by bottom", lattice.bottom(), b, b);
    requireJoin("an upper bound", joined, a, joined);
    requireJoin("an upper bound", joined, b, joined);
    for (T c : recent) {
      requireJoin("associative", joined, c, lattice.join(a, lattice.join(b, c)));
    }
    if (!recent.contains(b) && !b.equals(lattice.bottom())) {
      recent.addFirst(b);
    }
    if (recent.size() > REMEMBERED) {
      recent.removeLast();
    }
  }

  private void requireJoin(String law, T left, T right, T expected) {
    T actual = lattice.join(left, right);
    if (!actual.equals(expected)) {
      throw new SolverException(
          SolverException.Kind.UNLAWFUL_JOIN,
          "the join of %s is not %s: join(%s, %s) gave %s, but that law needs %s"
              .formatted(analysis, law, print(left), print(right), print(actual), print(expected)));
    }
  }

  private String print(T fact) {
    return Failures.brief(printer.apply(fact));
  }
}
