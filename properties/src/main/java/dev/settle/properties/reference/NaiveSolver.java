package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The reference: applies every constraint, over and over, until nothing changes. It never widens.
 */
public final class NaiveSolver {
  /** A fact that changes more often than this is taken to be climbing an endless chain. */
  private static final int MOST_CHANGES = 40;

  private final ConstraintSystem system;
  private final Valuation answer = new Valuation();
  private final Reachability reachability;
  private boolean gaveUp;
  private final List<Iteration<?>> all = new ArrayList<>();

  /** Solves the analyses, which must include all that they read. */
  public NaiveSolver(ConstraintSystem system, List<Analysis<?>> analyses) {
    this.system = system;
    this.reachability = new Reachability(system, analyses, answer);
    Set<Analysis<?>> together =
        withAllTheyRead(
            analyses.stream().filter(analysis -> analysis.decider().isPresent()).toList());
    solve(together);
    for (List<Analysis<?>> stage : ReadOrder.stages(analyses, NaiveSolver::reads)) {
      if (!together.containsAll(stage)) {
        solve(stage);
      }
    }
    answer.reachedOps.addAll(reachability.ops());
    answer.reachedValues.addAll(reachability.values());
  }

  /** Words how an answer differs from the least fixpoint, unless widening may be the cause. */
  public Optional<String> faultIn(Valuation other) {
    return other
        .differenceFrom(answer, "when iterating naively from bottom", system.graph)
        .filter(difference -> !gaveUp && !mayWiden());
  }

  /** Returns whether any widening is more than the join on the facts that came up. */
  public boolean mayWiden() {
    return all.stream().anyMatch(Iteration::mayWiden);
  }

  /** Returns whether the lattice's widening is more than its join on any two of the facts. */
  public static <T> boolean widens(Lattice<T> lattice, Collection<T> facts) {
    for (T old : facts) {
      for (T next : facts) {
        if (!lattice.widen(old, next).equals(lattice.join(old, next))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the analyses and all that they read. */
  public static Set<Analysis<?>> withAllTheyRead(List<Analysis<?>> analyses) {
    return ReadOrder.closure(analyses, NaiveSolver::reads);
  }

  private static List<Analysis<?>> reads(Analysis<?> analysis) {
    return analysis.reads().stream().<Analysis<?>>map(read -> (Analysis<?>) read).toList();
  }

  /** Returns the least fixpoint, or as far as the iteration got on an endless chain. */
  public Valuation answer() {
    return answer;
  }

  private void solve(Collection<Analysis<?>> analyses) {
    List<Iteration<?>> iterations = new ArrayList<>();
    analyses.forEach(analysis -> iterations.add(new Iteration<>(analysis)));
    boolean changed = true;
    while (changed && !gaveUp) {
      changed = false;
      for (Iteration<?> iteration : iterations) {
        changed |= iteration.applyAll();
      }
      reachability.grow();
    }
    all.addAll(iterations);
  }

  private final class Iteration<T> {
    private final Analysis<T> analysis;
    private final Set<T> seen = new HashSet<>();
    private final Map<InContext<Value>, Integer> changes = new HashMap<>();

    Iteration(Analysis<T> analysis) {
      this.analysis = analysis;
      seen.add(analysis.lattice().bottom());
    }

    boolean applyAll() {
      boolean changed = false;
      for (Constraint constraint : system.demands(analysis, reachability)) {
        changed |=
            raise(constraint.target(), constraint.apply(analysis, new Reads(system, answer)));
      }
      return changed;
    }

    private boolean raise(InContext<Value> value, T fact) {
      T old = answer.get(analysis, value);
      T next = analysis.lattice().join(old, fact);
      if (next.equals(old)) {
        return false;
      }
      answer.table(analysis).put(value, next);
      seen.add(next);
      gaveUp |= changes.merge(value, 1, Integer::sum) > MOST_CHANGES;
      return true;
    }

    boolean mayWiden() {
      return widens(analysis.lattice(), seen);
    }
  }
}
