package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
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
    Function<Value, Lattice<T>> widening) {
  /** The arguments of {@link Analysis#onlyAt(Predicate, Function)}. */
  public record OnlyAt(Predicate<Op> test, Function<OpGraph, List<Op>> candidates) {}
}
