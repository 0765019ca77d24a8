package dev.settle.dataflow.vertex;

import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.summary.Supergraph;
import dev.settle.dataflow.summary.Tabulation;
import dev.settle.dataflow.summary.TermFunctions;
import dev.settle.dataflow.vertex.Trail.Part;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/** A stage of one distributive analysis, whose every call is matched with its return. */
final class TabulatedStage<V, E, T> implements Stage<V, E>, TermFunctions<T> {
  /** A trail, and the term that gave its first fact. */
  private record Lead<V, T>(int term, Trail<V, T> trail) {
    GraphChain<V, T> asChain() {
      return trail.startingAt(term, trail.first().fact());
    }
  }

  private final VertexTerms<V, E, T> terms;
  private final Supergraph supergraph;
  private final ObjectIntHashMap<Object> sites = new ObjectIntHashMap<>();
  private final Tabulation<T> tabulation;

  TabulatedStage(VertexTerms<V, E, T> terms, Options options) {
    this.terms = terms;
    this.supergraph = new Supergraph(terms.nodeCount(), terms.termCount(), terms.inputCount());
    IntArrayList inputs = new IntArrayList();
    for (int term = 0; term < terms.termCount(); term++) {
      int node = terms.node(term);
      EdgeRole role = terms.flowRole(term);
      inputs.clear();
      terms.addInputs(term, inputs);
      if (role instanceof EdgeRole.Call call) {
        node = supergraph.passedTo(number(call.site()), node);
      } else if (role instanceof EdgeRole.Return) {
        for (int i = 0; i < inputs.size(); i++) {
          inputs.set(i, asRead(term, inputs.get(i)));
        }
      }
      supergraph.addTerm(node, inputs);
    }
    this.tabulation =
        new Tabulation<>(terms.analysis.name(), terms.lattice, supergraph, this, options);
    terms.keepFactsIn(tabulation::get);
  }

  private int number(Object site) {
    return sites.getIfAbsentPut(site, sites.size());
  }

  /** A return reads only what its own site led to. */
  private int asRead(int term, int input) {
    return terms.flowRole(term) instanceof EdgeRole.Return back
        ? supergraph.returnedFrom(number(back.site()), input)
        : input;
  }

  @Override
  public T apply(int term, IntFunction<T> facts) {
    if (!(terms.flowRole(term) instanceof EdgeRole.Return)) {
      return terms.apply(term, facts);
    }
    return terms.apply(term, input -> facts.apply(asRead(term, input)));
  }

  /** What starts at a term is part of what its function gives. */
  @Override
  public T generated(int term) {
    return terms.lattice.bottom();
  }

  @Override
  public String describe(int term) {
    return terms.place(term).toString();
  }

  @Override
  public List<VertexTerms<V, E, ?>> members() {
    return List.of(terms);
  }

  @Override
  public void solve() {
    tabulation.solve();
  }

  @Override
  public BitSet repair(BitSet changed) {
    BitSet vertices = new BitSet();
    tabulation
        .repair(terms.termsAt(changed))
        .forEach(node -> vertices.set(terms.vertexNumber(node)));
    return vertices;
  }

  /** Summaries are not carried over to another graph. */
  @Override
  public BitSet solveAfter(Stage<V, E> earlier, BitSet changed) {
    solve();
    VertexTerms<V, E, ?> old = earlier.members().get(0);
    Renumbering renumbering = Renumbering.between(old, terms);
    BitSet vertices = new BitSet();
    for (int node = 0; node < terms.nodeCount(); node++) {
      int oldNode = renumbering.oldNode(node);
      if (oldNode < 0 || !old.fact(oldNode).equals(terms.fact(node))) {
        vertices.set(terms.vertexNumber(node));
      }
    }
    return vertices;
  }

  @Override
  @SuppressWarnings("unchecked") // There is one member, so U is T.
  public <U> List<GraphChain<V, U>> why(VertexTerms<V, E, U> member, int[] nodes, U part) {
    List<U> atoms = member.lattice.atoms(part);
    List<Lead<V, U>> found =
        ((Tabulation<U>) tabulation)
            .why(
                IntArrayList.newListWith(nodes),
                atom -> atoms.stream().anyMatch(wanted -> member.lattice.leq(wanted, atom)),
                (term, fact, rest) ->
                    new Lead<>(
                        term,
                        new Trail<>(
                            member,
                            new Part<>(member.node(term), fact),
                            rest == null ? null : rest.trail())));
    return found.stream().<GraphChain<V, U>>map(Lead::asChain).toList();
  }

  @Override
  public long visits() {
    return tabulation.visits();
  }
}
