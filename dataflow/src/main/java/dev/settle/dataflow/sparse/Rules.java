package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The functions of an {@link Analysis} as its author gave them. The analysis itself shows them only
 * combined, but the solver enters what is generated apart from what is passed on.
 *
 * @param <T> the type of a fact
 */
public record Rules<T>(
    Analysis<T> analysis,
    Transfer<T> transfer,
    Transfer<T> argumentTransfer,
    LinkTransfer<T> linkTransfer,
    Optional<Function<Op, T>> generatedAt,
    Optional<Function<Link, T>> generatedAlong,
    Optional<OnlyAt> onlyAt,
    Optional<Function<Value, Lattice<T>>> wideningAt) {
  /** Returns the lattice that widens at a value. */
  Function<Value, Lattice<T>> widening() {
    return wideningAt.orElse(head -> analysis.lattice());
  }

  /** Returns whether widening may be more than the join, so that the order of visits matters. */
  public boolean mayWiden() {
    try {
      Method widen = analysis.lattice().getClass().getMethod("widen", Object.class, Object.class);
      return wideningAt.isPresent() || widen.getDeclaringClass() != Lattice.class;
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError("every lattice can widen", impossible);
    }
  }

  /** The arguments of {@link Analysis#onlyAt(Predicate, Function)}. */
  public record OnlyAt(Predicate<Op> test, Function<OpGraph, List<Op>> candidates) {}
}
