package dev.settle.dataflow.checked;

import dev.settle.dataflow.SolverException;
import dev.settle.dataflow.engine.Failures;
import dev.settle.lattice.Lattice;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * Joining into a cell hides a transfer function that is not monotone, so each of its answers is
 * compared with its previous one. An op on no cycle is visited only once, so the answer is also
 * compared with those for the least and the greatest inputs.
 *
 * @param <T> the type of a fact
 */
public final class MonotonicityCheck<T> {
  private record Trial<T>(List<T> inputs, T output) {}

  private final String analysis;
  private final Lattice<T> lattice;
  private final Function<T, String> printer;
  private final IntObjectHashMap<Trial<T>> previous = new IntObjectHashMap<>();

  public MonotonicityCheck(String analysis, Lattice<T> lattice, Function<T, String> printer) {
    this.analysis = analysis;
    this.lattice = lattice;
    this.printer = printer;
  }

  /** Checks that {@code function}, known by {@code key}, is monotone around {@code inputs}. */
  public void observe(int key, Object place, List<T> inputs, Function<List<T>, T> function) {
    Trial<T> now = new Trial<>(inputs, function.apply(inputs));
    Trial<T> before = previous.put(key, now);
    if (before != null) {
      compare(place, before, now);
    }
    List<T> least = Collections.nCopies(inputs.size(), lattice.bottom());
    List<T> greatest = Collections.nCopies(inputs.size(), lattice.top());
    compare(place, new Trial<>(least, function.apply(least)), now);
    compare(place, now, new Trial<>(greatest, function.apply(greatest)));
  }

  /**
   * Checks a function that reads an analysis of its own fixpoint, given its answers when the facts
   * of that one are bottom, as they are, and top.
   */
  public void observeReading(Object place, String other, T atBottom, T now, T atTop) {
    if (!lattice.leq(atBottom, now) || !lattice.leq(now, atTop)) {
      throw new SolverException(
          SolverException.Kind.NOT_MONOTONE,
          "%s is not monotone in the facts of %s at %s: as those rise, it gives %s"
              .formatted(analysis, other, place, print(List.of(atBottom, now, atTop))));
    }
  }

  public void forget() {
    previous.clear();
  }

  private void compare(Object place, Trial<T> lower, Trial<T> upper) {
    if (isBelow(lower.inputs(), upper.inputs()) && !lattice.leq(lower.output(), upper.output())) {
      // The order comes from the join, so a fault of the join would look like one of the function.
      JoinCheck<T> joinLaws = new JoinCheck<>(analysis, lattice, printer);
      joinLaws.observe(lower.output(), upper.output());
      for (int i = 0; i < lower.inputs().size(); i++) {
        joinLaws.observe(lower.inputs().get(i), upper.inputs().get(i));
      }
      throw new SolverException(
          SolverException.Kind.NOT_MONOTONE,
          "%s is not monotone at %s: the inputs %s gave %s, but the greater inputs %s gave %s"
              .formatted(
                  analysis,
                  place,
                  print(lower.inputs()),
                  print(lower.output()),
                  print(upper.inputs()),
                  print(upper.output())));
    }
  }

  private boolean isBelow(List<T> lower, List<T> upper) {
    for (int i = 0; i < lower.size(); i++) {
      if (!lattice.leq(lower.get(i), upper.get(i))) {
        return false;
      }
    }
    return !lower.equals(upper);
  }

  private String print(List<T> facts) {
    return Failures.brief(facts.stream().map(printer).toList().toString());
  }

  private String print(T fact) {
    return Failures.brief(printer.apply(fact));
  }
}
