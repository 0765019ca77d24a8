package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.vertex.Trail.Part;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  /** A fact on its way from an origin, and the steps so far, latest first. */
  private record Probe<T>(Part<T> part, @Nullable Probe<T> behind) {}

  private final VertexTerms<V, ?, T> terms;
  private final Lattice<T> lattice;
  private final IntHashSet targets = new IntHashSet();
  private final IntArrayList originTerms = new IntArrayList();

  /** For each node that was reached, the terms to which its fact matters. */
  private final IntObjectHashMap<IntArrayList> readers = new IntObjectHashMap<>();

  WholeFactSearch(VertexTerms<V, ?, T> terms) {
    this.terms = terms;
    this.lattice = terms.lattice;
  }

  List<GraphChain<V, T>> explain(int[] nodes, T part) {
    if (isBottom(part) || !lattice.leq(part, terms.joined(nodes))) {
      return List.of();
    }
    targets.addAll(nodes);
    findOrigins(nodes);
    List<Optional<Probe<T>>> arrivals = new ArrayList<>();
    T covered = lattice.bottom();
    for (int origin : originTerms.toArray()) {
      Optional<Probe<T>> arrival = send(origin, true);
      arrivals.add(arrival);
      if (arrival.isPresent()) {
        covered = lattice.join(covered, arrival.get().part().fact());
      }
    }
    // If something is missing, then facts matter together, as the operands of a sum do.
    boolean isComplete = lattice.leq(terms.joined(nodes), covered);
    List<GraphChain<V, T>> chains = new ArrayList<>();
    for (int i = 0; i < arrivals.size(); i++) {
      int origin = originTerms.get(i);
      arrivals
          .get(i)
          .or(() -> isComplete ? Optional.empty() : send(origin, false))
          .map(this::chainTo)
          .ifPresent(chains::add);
    }
    return chains;
  }

  private void findOrigins(int[] nodes) {
    IntArrayList queue = IntArrayList.newListWith(nodes.clone());
    IntHashSet seen = IntHashSet.newSetWith(nodes);
    for (int i = 0; i < queue.size(); i++) {
      Failures.throwIfInterrupted();
      for (int term : terms.byNode.neighbours(queue.get(i))) {
        if (!isBottom(terms.generated(term))) {
          originTerms.add(term);
        }
        for (int input : inputsThatMatter(term).toArray()) {
          readers.getIfAbsentPut(input, IntArrayList::new).add(term);
          if (seen.add(input)) {
            queue.add(input);
          }
        }
      }
    }
  }

  /** Returns the inputs that add to a term alone, or all of them if they do so only together. */
  private IntArrayList inputsThatMatter(int term) {
    IntArrayList inputs = IntArrayList.newListWith(terms.inputs(term));
    IntArrayList alone =
        inputs.select(input -> adds(term, pass(term, new Part<>(input, terms.fact(input)))));
    return alone.isEmpty() && adds(term, terms.apply(term, terms::fact)) ? inputs : alone;
  }

  /**
   * Returns the shortest way to a target for a term's own fact, alone or with all that it meets.
   */
  private Optional<Probe<T>> send(int origin, boolean alone) {
    Probe<T> start = new Probe<>(madeBy(origin), null);
    if (terms.isArc(origin)) {
      start = new Probe<>(new Part<>(terms.node(origin), start.part().fact()), start);
    }
    List<Probe<T>> queue = new ArrayList<>(List.of(start));
    IntHashSet seen = IntHashSet.newSetWith(start.part().node());
    for (int i = 0; i < queue.size(); i++) {
      Failures.throwIfInterrupted();
      Probe<T> probe = queue.get(i);
      if (targets.contains(probe.part().node())) {
        return Optional.of(probe);
      }
      for (int term : readers.getIfAbsent(probe.part().node(), IntArrayList::new).toArray()) {
        T passed = alone ? pass(term, probe.part()) : terms.apply(term, terms::fact);
        if (adds(term, passed) && seen.add(terms.node(term))) {
          queue.add(new Probe<>(new Part<>(terms.node(term), passed), probe));
        }
      }
    }
    return Optional.empty();
  }

  private Part<T> madeBy(int term) {
    return new Part<>(terms.home(term), terms.generated(term));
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
