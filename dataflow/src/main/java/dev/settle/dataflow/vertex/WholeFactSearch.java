package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.vertex.Trail.Part;
import dev.settle.lattice.Lattice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" for a lattice that cannot split its facts. It searches against the flow for the
 * terms that give something by themselves, and then sends each such fact forward alone, to see
 * whether it arrives or is overwritten on the way.
 */
final class WholeFactSearch<V, T> {
  /** How many different facts of one origin are followed from a node. A loop may make no end. */
  private static final int FACTS_PER_NODE = 16;

  /**
   * A fact on its way from an origin, and the steps so far, latest first.
   *
   * @param baseline what the same steps give without the origin. If it covers the fact, then
   *     nothing of the origin is left.
   */
  private record Probe<T>(Part<T> part, T baseline, @Nullable Probe<T> behind) {}

  private final VertexTerms<V, ?, T> terms;
  private final Lattice<T> lattice;
  private final IntHashSet targets = new IntHashSet();
  private final IntArrayList originTerms = new IntArrayList();

  /** For each node that was reached, the terms to which its fact matters. */
  private final IntObjectHashMap<IntArrayList> readers = new IntObjectHashMap<>();

  /** For each node that was reached, the shortest way from there to a target. */
  private final IntObjectHashMap<Trail<V, T>> shortest = new IntObjectHashMap<>();

  /** The join of what the origins so far give the targets, each by itself. */
  private T covered;

  WholeFactSearch(VertexTerms<V, ?, T> terms) {
    this.terms = terms;
    this.lattice = terms.lattice;
    this.covered = lattice.bottom();
  }

  List<GraphChain<V, T>> explain(int[] nodes, T part) {
    T whole = terms.joined(nodes);
    if (isBottom(part) || !lattice.leq(part, whole)) {
      return List.of();
    }
    targets.addAll(nodes);
    findOrigins(nodes);
    List<Optional<Probe<T>>> arrivals = new ArrayList<>();
    originTerms.forEach(origin -> arrivals.add(sendAlone(origin, whole)));
    // If something is missing, then facts matter together, as the operands of a sum do.
    boolean isComplete = lattice.leq(whole, covered);
    List<GraphChain<V, T>> chains = new ArrayList<>();
    for (int i = 0; i < arrivals.size(); i++) {
      int origin = originTerms.get(i);
      arrivals
          .get(i)
          .map(this::chainTo)
          .or(() -> isComplete ? Optional.empty() : Optional.of(shortestChain(origin)))
          .ifPresent(chains::add);
    }
    return chains;
  }

  private void findOrigins(int[] nodes) {
    IntArrayList queue = IntArrayList.newListWith(nodes.clone());
    queue.forEach(node -> shortest.put(node, new Trail<>(terms, wholeAt(node), null)));
    for (int i = 0; i < queue.size(); i++) {
      Failures.throwIfInterrupted();
      int node = queue.get(i);
      for (int term : terms.byNode().neighbours(node)) {
        if (!isBottom(terms.generated(term))) {
          originTerms.add(term);
        }
        for (int input : inputsThatMatter(term).toArray()) {
          readers.getIfAbsentPut(input, IntArrayList::new).add(term);
          if (!shortest.containsKey(input)) {
            shortest.put(input, new Trail<>(terms, wholeAt(input), shortest.get(node)));
            queue.add(input);
          }
        }
      }
    }
  }

  private Trail<V, T> shortestChain(int origin) {
    return shortest.get(terms.node(origin)).startingAt(origin, terms.generated(origin));
  }

  private Part<T> wholeAt(int node) {
    return new Part<>(node, terms.fact(node));
  }

  /** Returns the inputs that add to a term alone, or all of them if they do so only together. */
  private IntArrayList inputsThatMatter(int term) {
    IntArrayList inputs = IntArrayList.newListWith(terms.inputs(term));
    IntArrayList alone = inputs.select(input -> adds(term, pass(term, wholeAt(input))));
    return alone.isEmpty() && adds(term, terms.apply(term, terms::fact)) ? inputs : alone;
  }

  /** Returns the shortest way on which a term's own fact gets to a target without the others. */
  private Optional<Probe<T>> sendAlone(int origin, T whole) {
    T made = terms.generated(origin);
    Probe<T> start = new Probe<>(new Part<>(terms.home(origin), made), lattice.bottom(), null);
    if (terms.isArc(origin)) {
      start = new Probe<>(new Part<>(terms.node(origin), made), lattice.bottom(), start);
    }
    Deque<Probe<T>> probes = new ArrayDeque<>(List.of(start));
    IntObjectHashMap<Set<List<T>>> seen = new IntObjectHashMap<>();
    Probe<T> first = null;
    while (!probes.isEmpty() && (first == null || !lattice.leq(whole, covered))) {
      Failures.throwIfInterrupted();
      Probe<T> probe = probes.removeFirst();
      int node = probe.part().node();
      Set<List<T>> here = seen.getIfAbsentPut(node, HashSet::new);
      if (here.size() < FACTS_PER_NODE
          && here.add(List.of(probe.part().fact(), probe.baseline()))) {
        if (targets.contains(node)) {
          first = first == null ? probe : first;
          covered = lattice.join(covered, probe.part().fact());
        }
        readers.getIfAbsent(node, IntArrayList::new).forEach(term -> advance(probe, term, probes));
      }
    }
    return Optional.ofNullable(first);
  }

  private void advance(Probe<T> probe, int term, Deque<Probe<T>> probes) {
    T fact = pass(term, probe.part());
    T baseline = pass(term, new Part<>(probe.part().node(), probe.baseline()));
    if (!lattice.leq(fact, baseline)) {
      probes.add(new Probe<>(new Part<>(terms.node(term), fact), baseline, probe));
    }
  }

  private T pass(int term, Part<T> input) {
    return terms.apply(term, node -> node == input.node() ? input.fact() : lattice.bottom());
  }

  private boolean adds(int term, T fact) {
    return !lattice.leq(fact, terms.generated(term));
  }

  private boolean isBottom(T fact) {
    return lattice.leq(fact, lattice.bottom());
  }

  private Trail<V, T> chainTo(Probe<T> last) {
    Trail<V, T> chain = new Trail<>(terms, last.part(), null);
    for (Probe<T> probe = last.behind(); probe != null; probe = probe.behind()) {
      chain = new Trail<>(terms, probe.part(), chain);
    }
    return chain;
  }
}
