package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import dev.settle.properties.generators.Program;
import dev.settle.properties.trials.OrderedPairs;
import dev.settle.properties.trials.TransferTrial;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/**
 * The laws of an analysis's functions, tried on every op and flow edge of random graphs with random
 * facts for inputs. Most tests implement {@link AnalysisLaws}, which includes these.
 *
 * @param <T> the type of a fact
 */
public interface TransferLaws<T> extends LatticeLaws<T>, OnPrograms {
  /** Returns the analysis under test. */
  Analysis<T> analysis();

  /**
   * Returns the analysis to try on a graph. Override this if it is prepared from the graph, as in a
   * pass that first collects ops. The law of {@code update} edits its graph, and does not ask.
   */
  default Analysis<T> analysisOf(OpGraph graph) {
    return analysis();
  }

  @Override
  default Lattice<T> lattice() {
    return analysis().lattice();
  }

  /**
   * Returns a fact like the given one that {@code value} can have. Override this if facts depend on
   * types, as a constant does.
   */
  default T fit(T fact, Value value) {
    return fact;
  }

  /** Returns ordered pairs of facts, which the values of a graph take in turn. */
  @Provide
  default Arbitrary<OrderedPairs<T>> anyOrderedPairs() {
    Arbitrary<T> factOrBottom =
        Arbitraries.oneOf(Arbitraries.just(lattice().bottom()), anyFact(), anyFact());
    return Combinators.combine(factOrBottom, factOrBottom)
        .as(OrderedPairs.Pair<T>::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(OrderedPairs::new);
  }

  @Law(
      value = "transfer functions are monotone: greater inputs never give a smaller fact",
      tries = 80)
  default void transfersAreMonotone(
      @ForAll("anyProgram") Program program, @ForAll("anyOrderedPairs") OrderedPairs<T> pairs) {
    trial(program, pairs).requireMonotone();
  }

  @Law(value = "transfer functions are deterministic: equal inputs give equal facts", tries = 30)
  default void transfersAreDeterministic(
      @ForAll("anyProgram") Program program, @ForAll("anyOrderedPairs") OrderedPairs<T> pairs) {
    trial(program, pairs).requireDeterministic();
  }

  @Law(value = "a branch is closed at bottom, and a greater fact never closes it", tries = 30)
  default void decisionsAreMonotone(
      @ForAll("anyProgram") Program program, @ForAll("anyOrderedPairs") OrderedPairs<T> pairs) {
    trial(program, pairs).requireMonotoneDecisions();
  }

  private TransferTrial<T> trial(Program program, OrderedPairs<T> pairs) {
    OpGraph graph = program.build();
    return new TransferTrial<>(analysisOf(graph), graph, pairs, this::fit);
  }

  @Law(
      value = "an analysis that is declared distributive makes of a join the join of what it makes",
      tries = 50)
  default void transfersDistribute(
      @ForAll("anyProgram") Program program, @ForAll("anyOrderedPairs") OrderedPairs<T> pairs) {
    if (analysis().isDistributive()) {
      trial(program, pairs).requireDistributive();
    }
  }
}
