package dev.settle.dataflow.vertex;

import dev.settle.dataflow.vertex.Trail.Part;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Learns what a term makes an atom from, by running its function on parts of its inputs. */
final class AtomSources<T> {
  private final VertexTerms<?, ?, T> terms;
  private final Lattice<T> lattice;

  /** For each term that was asked about, the inputs that give each atom by themselves. */
  private final IntObjectHashMap<Map<T, List<Part<T>>>> known = new IntObjectHashMap<>();

  AtomSources(VertexTerms<?, ?, T> terms) {
    this.terms = terms;
    this.lattice = terms.lattice;
  }

  /** Returns the atoms of a term's inputs from which it makes one that it does not generate. */
  List<Part<T>> of(int term, T atom) {
    List<Part<T>> alone = known.getIfAbsentPutWithKey(term, this::tryEach).get(atom);
    if (alone != null) {
      return alone;
    }
    if (!lattice.leq(atom, terms.apply(term, terms::fact))) {
      return List.of();
    }
    // The function does not distribute, or gives the atom only as part of a greater one.
    List<Part<T>> needed = inputAtoms(term);
    for (Part<T> candidate : inputAtoms(term)) {
      List<Part<T>> rest = new ArrayList<>(needed);
      rest.remove(candidate);
      if (lattice.leq(atom, applyTo(term, rest))) {
        needed = rest;
      }
    }
    return needed;
  }

  private Map<T, List<Part<T>>> tryEach(int term) {
    Map<T, List<Part<T>>> sources = new HashMap<>();
    for (Part<T> input : inputAtoms(term)) {
      for (T made : lattice.atoms(applyTo(term, List.of(input)))) {
        sources.computeIfAbsent(made, unseen -> new ArrayList<>()).add(input);
      }
    }
    return sources;
  }

  private List<Part<T>> inputAtoms(int term) {
    List<Part<T>> atoms = new ArrayList<>();
    for (int node : terms.inputs(term)) {
      lattice.atoms(terms.fact(node)).forEach(atom -> atoms.add(new Part<>(node, atom)));
    }
    return atoms;
  }

  private T applyTo(int term, List<Part<T>> parts) {
    return terms.apply(term, node -> joinAt(node, parts));
  }

  private T joinAt(int node, List<Part<T>> parts) {
    T fact = lattice.bottom();
    for (Part<T> part : parts) {
      if (part.node() == node) {
        fact = lattice.join(fact, part.fact());
      }
    }
    return fact;
  }
}
