package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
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
  public NaiveSolver(ConstraintSystem system, List<OpAnalysis<?>> analyses) {
    this.system = system;
    this.reachability = new Reachability(system, analyses, answer);
    Set<OpAnalysis<?>> together =
        ReadOrder.closure(Reachability.decidersAmong(analyses), OpAnalysis::reads);
    solve(together);
    for (List<OpAnalysis<?>> stage : ReadOrder.stages(analyses, OpAnalysis::reads)) {
      if (!together.containsAll(stage)) {
        solve(stage);
      }
    }
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof DenseAnalysis<?> dense) {
        answer.joinContexts(dense, reachability);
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
  static <T> boolean widens(Lattice<T> lattice, Collection<T> facts) {
    for (T old : facts) {
      for (T next : facts) {
        if (!lattice.widen(old, next).equals(lattice.join(old, next))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns whether it can solve an analysis: it knows no control dependence and no concurrency.
   */
  public static boolean canSolve(ConstraintSystem system, OpAnalysis<?> analysis) {
    return analysis instanceof Analysis<?> sparse
        ? sparse.controlTransfer().isEmpty()
        : !system.hasConcurrency();
  }

  /** Returns the least fixpoint, or as far as the iteration got on an endless chain. */
  public Valuation answer() {
    return answer;
  }

  private void solve(Collection<OpAnalysis<?>> analyses) {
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
    private final OpAnalysis<T> analysis;
    private final List<PointSystem.Edge<T>> pointEdges;
    private final Set<T> seen = new HashSet<>();
    private final Map<Object, Integer> changes = new HashMap<>();

    Iteration(OpAnalysis<T> analysis) {
      this.pointEdges =
          analysis instanceof DenseAnalysis<T> dense
              ? new PointSystem<>(system, dense).edges()
              : List.of();
      this.analysis = analysis;
      seen.add(analysis.lattice().bottom());
    }

    boolean applyAll() {
      Reads reads = new Reads(system, answer);
      boolean changed = false;
      if (analysis instanceof Analysis<T> sparse) {
        for (Constraint constraint : system.demands(sparse, reachability)) {
          changed |= raise(constraint.target(), constraint.apply(sparse, reads));
        }
      }
      boolean isForward = analysis.direction() == Direction.FORWARD;
      for (int i = 0; i < pointEdges.size(); i++) {
        PointSystem.Edge<T> edge = pointEdges.get(isForward ? i : pointEdges.size() - 1 - i);
        Optional<Point> source = isForward ? edge.from() : edge.to();
        Optional<Point> target = isForward ? edge.to() : edge.from();
        if (target.isPresent() && edge.isOpen().test(reachability)) {
          T fact =
              source.map(point -> answer.at(analysis, point)).orElse(analysis.lattice().bottom());
          changed |= raise(target.get(), edge.function().apply(fact, reads));
        }
      }
      return changed;
    }

    private boolean raise(Object place, T fact) {
      T old = answer.at(analysis, place);
      T next = analysis.lattice().join(old, fact);
      if (next.equals(old)) {
        return false;
      }
      answer.table(analysis).put(place, next);
      seen.add(next);
      gaveUp |= changes.merge(place, 1, Integer::sum) > MOST_CHANGES;
      return true;
    }

    boolean mayWiden() {
      return widens(analysis.lattice(), seen);
    }
  }
}
