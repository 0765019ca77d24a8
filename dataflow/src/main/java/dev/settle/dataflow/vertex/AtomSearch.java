package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.vertex.Trail.Part;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" for a lattice that splits its facts into atoms. It follows each atom breadth first
 * against the flow, so of a fact about many variables it sees only what the one depends on.
 */
final class AtomSearch<V, T> {
  private final VertexTerms<V, ?, T> terms;
  private final AtomSources<T> sources;
  private final Deque<Trail<V, T>> leads = new ArrayDeque<>();
  private final Set<Part<T>> seen = new HashSet<>();

  AtomSearch(VertexTerms<V, ?, T> terms) {
    this.terms = terms;
    this.sources = new AtomSources<>(terms);
  }

  List<GraphChain<V, T>> explain(int[] nodes, T part) {
    for (T atom : terms.lattice.atoms(part)) {
      for (int node : nodes) {
        if (terms.lattice.leq(atom, terms.fact(node))) {
          follow(new Part<>(node, atom), null);
        }
      }
    }
    List<GraphChain<V, T>> chains = new ArrayList<>();
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      Trail<V, T> lead = leads.removeFirst();
      T atom = lead.first().fact();
      for (int term : terms.byNode().neighbours(lead.first().node())) {
        T generated = terms.generated(term);
        if (terms.lattice.leq(atom, generated)) {
          chains.add(lead.startingAt(term, generated));
        } else {
          sources.of(term, atom).forEach(source -> follow(source, lead));
        }
      }
    }
    return chains;
  }

  private void follow(Part<T> part, @Nullable Trail<V, T> onward) {
    if (seen.add(part)) {
      leads.add(new Trail<>(terms, part, onward));
    }
  }
}
