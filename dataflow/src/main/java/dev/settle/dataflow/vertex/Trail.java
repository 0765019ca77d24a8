package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphChain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chain as a linked list of nodes. Chains to one vertex share their ends. */
final class Trail<V, T> implements GraphChain<V, T> {
  /** A part of the fact at a node. */
  record Part<T>(int node, T fact) {}

  private final VertexTerms<V, ?, T> terms;
  private final Part<T> first;
  private final @Nullable Trail<V, T> rest;

  Trail(VertexTerms<V, ?, T> terms, Part<T> first, @Nullable Trail<V, T> rest) {
    this.terms = terms;
    this.first = first;
    this.rest = rest;
  }

  Part<T> first() {
    return first;
  }

  /** Returns the chain whose origin is a term of this one's first node. */
  Trail<V, T> startingAt(int term, T generated) {
    return new Trail<>(
        terms, new Part<>(terms.home(term), generated), terms.isArc(term) ? this : rest);
  }

  @Override
  public Hop<V, T> origin() {
    return new Hop<>(terms.vertex(first.node()), first.fact());
  }

  @Override
  public List<Hop<V, T>> steps() {
    List<Hop<V, T>> steps = new ArrayList<>();
    for (Trail<V, T> trail = this; trail != null; trail = trail.rest) {
      if (!trail.crossesVertex()) {
        steps.add(trail.origin());
      }
    }
    return steps;
  }

  /** The two sides of a vertex make one step, which has the fact that leaves. */
  private boolean crossesVertex() {
    return rest != null
        && terms.isEntering(first.node())
        && rest.first.node() == (first.node() ^ 1);
  }

  @Override
  public String toString() {
    return steps().toString();
  }
}
