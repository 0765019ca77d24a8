package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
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

  /** Solves the analyses, each of which must come after those that it reads. */
  public NaiveSolver(ConstraintSystem system, List<Analysis<?>> analyses) {
    this.system = system;
    this.reachability = new Reachability(system, analyses, answer);
    List<Analysis<?>> together =
        withAllTheyRead(
            analyses.stream().filter(analysis -> analysis.decider().isPresent()).toList());
    solve(together);
    analyses.stream()
        .filter(analysis -> !together.contains(analysis))
        .forEach(analysis -> solve(List.of(analysis)));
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

  /** Returns the analyses and all that they read, each after those that it reads. */
  public static List<Analysis<?>> withAllTheyRead(List<Analysis<?>> analyses) {
    Set<Analysis<?>> all = new LinkedHashSet<>();
    for (Analysis<?> analysis : analyses) {
      for (OpAnalysis<?> other : analysis.reads()) {
        if (other instanceof Analysis<?> sparse) {
          all.addAll(withAllTheyRead(List.of(sparse)));
        }
      }
      all.add(analysis);
    }
    return List.copyOf(all);
  }

  private void solve(List<Analysis<?>> analyses) {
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
      for (Constraint constraint : system.openConstraints(analysis, reachability)) {
        changed |= raise(constraint.target(), constraint.apply(analysis, answer));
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
