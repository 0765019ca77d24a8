package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The reference: applies every rule, over and over, until nothing changes. It never widens. */
final class NaiveSolver {
  /** A fact that changes more often than this is taken to be climbing an endless chain. */
  private static final int MOST_CHANGES = 40;

  private final Constraints constraints;
  private final Answer answer = new Answer();
  private final Reach reach;
  private boolean gaveUp;
  private final List<Iteration<?>> all = new ArrayList<>();

  /** Solves the analyses, each of which must come after those that it reads. */
  NaiveSolver(Constraints constraints, List<Analysis<?>> analyses) {
    this.constraints = constraints;
    this.reach = new Reach(constraints, analyses, answer);
    List<Analysis<?>> together =
        Setup.withAllTheyRead(
            analyses.stream().filter(analysis -> analysis.decider().isPresent()).toList());
    solve(together);
    analyses.stream()
        .filter(analysis -> !together.contains(analysis))
        .forEach(analysis -> solve(List.of(analysis)));
    answer.reachedOps.addAll(reach.ops());
    answer.reachedValues.addAll(reach.values());
  }

  /** Words how an answer differs from the least fixpoint, unless widening may be the cause. */
  Optional<String> faultIn(Answer other) {
    return other
        .differenceFrom(answer, "when iterating naively from bottom", constraints.graph)
        .filter(difference -> !gaveUp && !mayWiden());
  }

  /** Returns whether any widening is more than the join on the facts that came up. */
  boolean mayWiden() {
    return all.stream().anyMatch(Iteration::mayWiden);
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
      reach.grow();
    }
    all.addAll(iterations);
  }

  private final class Iteration<T> {
    private final Analysis<T> analysis;
    private final List<Rule> rules;
    private final Set<T> seen = new HashSet<>();
    private final Map<At<Value>, Integer> changes = new HashMap<>();

    Iteration(Analysis<T> analysis) {
      this.analysis = analysis;
      this.rules = constraints.rules(analysis);
      seen.add(analysis.lattice().bottom());
    }

    boolean applyAll() {
      boolean changed = false;
      for (Rule rule : rules) {
        if (rule.isOpen(reach)) {
          changed |= raise(rule.target(), rule.apply(analysis, answer));
        }
      }
      return changed;
    }

    private boolean raise(At<Value> value, T fact) {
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
      return Checks.widens(analysis.lattice(), seen);
    }
  }
}
