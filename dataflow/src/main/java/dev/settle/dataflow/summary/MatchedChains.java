package dev.settle.dataflow.summary;

import dev.settle.dataflow.summary.MatchedSearch.Found;
import dev.settle.dataflow.summary.MatchedSearch.Path;
import dev.settle.lattice.Lattice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells out the paths of a {@link MatchedSearch} as chains of steps, which share their ends. */
final class MatchedChains<T, C> {
  /**
   * A longer way through a function is spelled out only once, and at its other calls a chain steps
   * from the call to the return. Otherwise a chain could be exponential in the program.
   */
  private static final int LONGEST_REPEATED = 100;

  private final Lattice<T> lattice;
  private final Tabulation.ChainMaker<T, C> maker;
  private final Map<Path<T>, @Nullable C> chains = new HashMap<>();
  private final Set<Path<T>> spelledOut = new HashSet<>();

  MatchedChains(Lattice<T> lattice, Tabulation.ChainMaker<T, C> maker) {
    this.lattice = lattice;
    this.maker = maker;
  }

  /** Returns the chain of each origin: first those that add to the facts of the nearer ones. */
  List<C> from(List<Found<T>> origins) {
    List<C> needed = new ArrayList<>();
    List<C> further = new ArrayList<>();
    T covered = lattice.bottom();
    for (Found<T> found : origins) {
      T fact = found.origin().fact();
      C chain = maker.prepend(found.origin().term(), fact, chainOf(found.path()));
      if (chain != null) {
        (lattice.leq(fact, covered) ? further : needed).add(chain);
        covered = lattice.join(covered, fact);
      }
    }
    needed.addAll(further);
    return needed;
  }

  private @Nullable C chainOf(Path<T> whole) {
    // The parts of the path that have no chain yet, the last on top, each with its steps.
    Deque<Path<T>> parts = new ArrayDeque<>();
    Deque<Deque<Path<T>>> steps = new ArrayDeque<>();
    Path<T> path = whole;
    while (path != null && !chains.containsKey(path)) {
      parts.push(path);
      steps.push(stepsToNext(path));
      path = path.next;
    }
    C chain = chains.get(path);
    while (!parts.isEmpty()) {
      for (Path<T> step : steps.pop()) {
        chain = maker.prepend(step.term, Objects.requireNonNull(step.next).start.atom(), chain);
      }
      chains.put(parts.pop(), chain);
    }
    return chain;
  }

  /** Returns the terms between the start of a path and its next vertex, the last one first. */
  private Deque<Path<T>> stepsToNext(Path<T> first) {
    Deque<Path<T>> steps = new ArrayDeque<>(1);
    Deque<Path<T>> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Path<T> path = pending.pop();
      if (path != first && path.next != null) {
        pending.push(path.next);
      }
      if (path.term != MatchedSearch.NO_TERM) {
        steps.push(path);
      } else if (path.inside != null
          && (path.inside.length <= LONGEST_REPEATED || spelledOut.add(path.inside))) {
        pending.push(path.inside);
      }
    }
    return steps;
  }
}
