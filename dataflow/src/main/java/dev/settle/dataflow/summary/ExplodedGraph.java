package dev.settle.dataflow.summary;

import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * A finished tabulation, seen as a graph with a vertex for each atom at each node. A node's edges
 * are found when it is first asked about, by running its terms on one atom at a time.
 */
final class ExplodedGraph<T> {
  record Vertex<T>(int node, T atom) {}

  /** A way in which an atom gets to a node. */
  sealed interface Cause<T> {}

  /** A term makes {@code fact}, which holds the atom, with no input. */
  record Origin<T>(int term, T fact) implements Cause<T> {}

  /** A term makes the atom of another. */
  record Input<T>(int term, Vertex<T> from) implements Cause<T> {}

  /** A call passes the atom, from its port. */
  record Call<T>(Vertex<T> from) implements Cause<T> {}

  private final TableEquations<T> equations;
  private final TermFunctions<T> functions;
  private final Lattice<T> lattice;
  private final IntObjectHashMap<Set<T>> atoms = new IntObjectHashMap<>();
  private final IntObjectHashMap<Map<T, List<Cause<T>>>> causes = new IntObjectHashMap<>();

  ExplodedGraph(TableEquations<T> equations) {
    this.equations = equations;
    this.functions = equations.functions();
    this.lattice = equations.facts();
  }

  Supergraph supergraph() {
    return equations.graph();
  }

  /** Returns the atoms that a node has in any call, in an order that is the same in every run. */
  Set<T> atomsAt(int node) {
    return atoms.getIfAbsentPut(node, () -> atomsOf(equations.get(node)));
  }

  private Set<T> atomsOf(Table<T> table) {
    List<T> found = new ArrayList<>(lattice.atoms(table.always()));
    for (int row = 0; row < table.rows(); row++) {
      found.addAll(lattice.atoms(table.fact(row)));
    }
    Map<T, String> texts = new HashMap<>();
    found.sort(Comparator.comparing(atom -> texts.computeIfAbsent(atom, functions::print)));
    return new LinkedHashSet<>(found);
  }

  List<Cause<T>> causesOf(Vertex<T> vertex) {
    return causes
        .getIfAbsentPut(vertex.node(), () -> causesAt(vertex.node()))
        .getOrDefault(vertex.atom(), List.of());
  }

  private Map<T, List<Cause<T>>> causesAt(int node) {
    Map<T, List<Cause<T>>> found = new HashMap<>();
    IntGraph terms = equations.terms();
    for (int edge = terms.start(node); edge < terms.end(node); edge++) {
      addCauses(terms.neighbour(edge), found);
    }
    for (int port : supergraph().portsInto(node).toArray()) {
      atomsAt(port).forEach(atom -> add(found, atom, new Call<>(new Vertex<>(port, atom))));
    }
    return found;
  }

  private void addCauses(int term, Map<T, List<Cause<T>>> found) {
    T bottom = lattice.bottom();
    boolean isJoin = functions.isJoin(term);
    IntArrayList reads = new IntArrayList();
    T unaided = bottom;
    if (isJoin) {
      supergraph().addReads(term, reads);
    } else {
      unaided =
          functions.apply(
              term,
              node -> {
                reads.add(node);
                return bottom;
              });
    }
    Origin<T> origin = new Origin<>(term, lattice.join(unaided, functions.generated(term)));
    lattice.atoms(origin.fact()).forEach(atom -> add(found, atom, origin));
    for (int read : reads.distinct().toArray()) {
      for (T atom : atomsAt(read)) {
        T made = isJoin ? atom : functions.apply(term, node -> node == read ? atom : bottom);
        for (T part : lattice.atoms(made)) {
          if (!lattice.leq(part, unaided)) {
            add(found, part, new Input<>(term, new Vertex<>(read, atom)));
          }
        }
      }
    }
  }

  private static <T> void add(Map<T, List<Cause<T>>> causes, T atom, Cause<T> cause) {
    causes.computeIfAbsent(atom, unused -> new ArrayList<>(1)).add(cause);
  }
}
