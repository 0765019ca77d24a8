package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Step;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Terms;
import dev.settle.dataflow.summary.Tabulation;
import dev.settle.dataflow.summary.TermFunctions;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Solves the {@link OpEquations} of a distributive analysis with each call matched to its return,
 * and leaves the facts in them, where the solution and other analyses read them.
 *
 * @param <T> the type of a fact
 */
public final class OpTabulation<T> {
  private static final IntList NO_NODES = new IntArrayList(0);

  private final OpEquations<T> equations;
  private final Terms terms;
  private final OpSupergraph calls;
  private final Supposing supposing;
  private final Tabulation<T> tabulation;

  OpTabulation(OpEquations<T> equations, Map<Analysis<?>, OpEquations<?>> others, Options options) {
    this.equations = equations;
    this.terms = equations.terms();
    this.calls =
        equations
            .index()
            .derived(
                terms,
                OpSupergraph.class,
                () -> new OpSupergraph(equations.index(), equations.terms()));
    this.supposing = new Supposing(others, options.checked());
    this.tabulation =
        new Tabulation<>(
            equations.name(), equations.lattice(), calls.graph(), new Functions(), options);
  }

  void solve() {
    tabulation.solve();
    for (int node = 0; node < terms.size(); node++) {
      equations.set(node, tabulation.get(node));
    }
  }

  /** Catches up after the equations of some nodes changed, and returns those whose facts did. */
  public IntArrayList repair(IntList dirtyNodes) {
    IntArrayList dirtyTerms = new IntArrayList();
    dirtyNodes.forEach(
        node -> {
          for (int term = terms.start(node); term < terms.end(node); term++) {
            dirtyTerms.add(term);
          }
        });
    IntArrayList changed = tabulation.repair(dirtyTerms);
    changed.forEach(node -> equations.set(node, tabulation.get(node)));
    return changed;
  }

  long visits() {
    return tabulation.visits();
  }

  /** Returns a shortest chain with matched calls from each origin of the facts at some nodes. */
  public synchronized List<Chain<T>> why(IntList nodes) {
    return tabulation.why(nodes, this::prepend);
  }

  /**
   * The way into a hub or a join node is no step of its own, nor is a guard that changes nothing. A
   * branch is one.
   */
  private @Nullable Chain<T> prepend(int term, T fact, @Nullable Chain<T> rest) {
    int node = calls.nodeOf(term);
    if (equations.index().sigmas().contains(node)
        && rest != null
        && equations.sigmas().onlyCopies(node)) {
      return rest;
    }
    Value value = equations.index().value(node);
    boolean decides =
        terms.isEdgeTerm(term)
            && terms.edgeTerm(term) instanceof EdgeTerm.OfControl control
            && control.role() == EdgeTerm.OfControl.Role.DECIDES;
    if (decides && rest != null) {
      value = rest.origin().value();
    }
    return value == null ? rest : new Chain<>(new Step<>(terms.op(term), value, fact), rest);
  }

  /** The same equations, reading whichever facts the tabulation supposes. */
  private final class Supposing extends OpEquations<T> {
    private int term;
    private IntFunction<T> facts = node -> bottom();

    Supposing(Map<Analysis<?>, OpEquations<?>> others, boolean checked) {
      super(equations.rules(), equations.index(), equations.reach(), others, checked);
    }

    T passedOnBy(int supposedTerm, IntFunction<T> supposedFacts) {
      term = supposedTerm;
      facts = supposedFacts;
      // Checked mode must not compare this answer with one for other suppositions.
      reconsider(NO_NODES);
      return evaluator().passedOnBy(term);
    }

    @Override
    public T get(int node) {
      T fact = facts.apply(calls.read(term, node));
      int second = calls.secondRead(term, node);
      return second < 0 ? fact : join(fact, facts.apply(second));
    }
  }

  private final class Functions implements TermFunctions<T> {
    private boolean counts(int term) {
      return equations.isOpen(term) && !equations.isSkipped(calls.nodeOf(term));
    }

    @Override
    public T apply(int term, IntFunction<T> facts) {
      return counts(term) ? supposing.passedOnBy(term, facts) : equations.bottom();
    }

    @Override
    public T generated(int term) {
      return counts(term) && !isJoin(term)
          ? equations.evaluator().generatedBy(term)
          : equations.bottom();
    }

    @Override
    public boolean isJoin(int term) {
      int node = calls.nodeOf(term);
      if (!terms.isEdgeTerm(term)) {
        return equations.passesThrough(node) && terms.end(node) - terms.start(node) == 1;
      }
      return terms.edgeTerm(term) instanceof EdgeTerm.JoinOfInputs join
          && !equations.index().instances().hasFlow(join.instance())
          && counts(term);
    }

    @Override
    public String describe(int term) {
      return terms.op(term).toString();
    }

    @Override
    public String print(T fact) {
      return equations.print(fact);
    }
  }
}
