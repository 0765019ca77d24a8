package dev.settle.dataflow.summary;

import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.lattice.Lattice;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Solves a distributive problem on a {@link Supergraph} exactly: a node's fact is the join over the
 * paths to it on which each return goes back to the call that it came from.
 *
 * @param <T> the type of a fact
 */
public final class Tabulation<T> {
  /**
   * Builds a chain of steps from its end.
   *
   * @param <T> the type of a fact
   * @param <C> the type of a chain
   */
  @FunctionalInterface
  public interface ChainMaker<T, C> {
    /** Returns {@code rest} after a step in which a term gives a fact, or without if it is none. */
    @Nullable C prepend(int term, T fact, @Nullable C rest);
  }

  private final TableEquations<T> equations;
  private final Fixpoint fixpoint;
  private final boolean checked;

  /** Sets the problem up, with every fact at bottom. The graph must not change afterwards. */
  public Tabulation(
      String name,
      Lattice<T> lattice,
      Supergraph graph,
      TermFunctions<T> functions,
      Options options) {
    equations = new TableEquations<>(name, lattice, graph, functions);
    EquationSystem system = new EquationSystem(List.of(equations));
    fixpoint = new Fixpoint(system, system.schedule(), options);
    checked = options.checked();
  }

  /** Solves from bottom. */
  public void solve() {
    fixpoint.solve();
    check();
  }

  /** Catches up after the functions of some terms changed. Returns the nodes that may have, too. */
  public IntArrayList repair(IntIterable dirtyTerms) {
    Supergraph graph = equations.graph();
    IntArrayList changed =
        fixpoint.repair(dirtyTerms.collectInt(graph::nodeOf, new IntArrayList()));
    check();
    return changed.select(graph::isOwnNode, new IntArrayList());
  }

  private void check() {
    if (checked) {
      new DistributivityCheck<>(equations).run();
    }
  }

  /** Returns the fact of a node, joined over the calls of its procedure. */
  public T get(int node) {
    return equations.total(node);
  }

  /** Returns how many times a node has been visited. */
  public long visits() {
    return fixpoint.visits();
  }

  /**
   * Returns a shortest chain with matched calls from each origin of the targets' facts. Those that
   * are needed to account for the whole fact come first.
   */
  public <C> List<C> why(IntList targets, ChainMaker<T, C> maker) {
    return why(targets, atom -> true, maker);
  }

  /** Is {@link #why(IntList, ChainMaker)} for only some atoms of the targets' facts. */
  public <C> List<C> why(IntList targets, Predicate<T> wanted, ChainMaker<T, C> maker) {
    MatchedSearch<T> search = new MatchedSearch<>(new ExplodedGraph<>(equations));
    return new MatchedChains<>(equations.facts(), maker).from(search.origins(targets, wanted));
  }
}
