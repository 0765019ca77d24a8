package dev.settle.properties.reference;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphFacts;
import dev.settle.properties.reference.CallStringCopies.Arc;
import dev.settle.properties.reference.CallStringCopies.Copy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jgrapht.Graph;

/**
 * The reference on JGraphT graphs: applies every function until nothing changes. It never widens.
 */
public final class NaiveGraphSolver<V, E> {
  /** It gives up on an endless chain after so many rounds for each vertex. */
  private static final int ROUNDS = 20;

  private record Side(Copy<?> copy, boolean isBefore) {}

  private final CallStringCopies<V, E> graph;
  private final Map<GraphAnalysis<?, ?, ?>, Table<?>> tables = new LinkedHashMap<>();
  private boolean gaveUp;

  /**
   * Solves an analysis and all that it reads, with calls copied as {@link CallStringCopies} does.
   */
  public NaiveGraphSolver(
      Graph<V, E> graph, GraphAnalysis<V, E, ?> analysis, int depth, boolean isCut) {
    this.graph =
        new CallStringCopies<>(
            graph, analysis.roles().orElse(edge -> EdgeRole.LOCAL), depth, isCut);
    Set<GraphAnalysis<V, E, ?>> all = ReadOrder.closure(List.of(analysis), GraphAnalysis::reads);
    for (List<GraphAnalysis<V, E, ?>> stage : ReadOrder.stages(all, GraphAnalysis::reads)) {
      List<Table<?>> members = new ArrayList<>();
      stage.forEach(member -> members.add(new Table<>(member)));
      members.forEach(table -> tables.put(table.analysis, table));
      boolean changed = true;
      for (int round = 0; changed && !gaveUp; round++) {
        changed = false;
        for (Table<?> table : members) {
          changed |= table.applyAll();
        }
        gaveUp = round > ROUNDS * graph.vertexSet().size();
      }
    }
  }

  /** Returns whether the solver must find the same facts, since no widening can have acted. */
  public boolean isExact() {
    return !gaveUp && tables.values().stream().noneMatch(Table::mayWiden);
  }

  /** Returns the fact on one side of a vertex, joined over its copies. */
  public <T> T get(GraphAnalysis<?, ?, T> analysis, V vertex, boolean isBefore) {
    return graph.copies.stream()
        .filter(copy -> copy.vertex().equals(vertex))
        .map(copy -> table(analysis).get(copy, isBefore))
        .reduce(analysis.lattice().bottom(), analysis.lattice()::join);
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with facts of its own type.
  private <T> Table<T> table(GraphAnalysis<?, ?, T> analysis) {
    return (Table<T>) Objects.requireNonNull(tables.get(analysis), "declare it with reading()");
  }

  private GraphFacts factsAt(Copy<V> copy) {
    return new GraphFacts() {
      @Override
      public <U> U before(GraphAnalysis<?, ?, U> other) {
        return table(other).get(copy, true);
      }

      @Override
      public <U> U after(GraphAnalysis<?, ?, U> other) {
        return table(other).get(copy, false);
      }
    };
  }

  private final class Table<T> {
    private final GraphAnalysis<V, E, T> analysis;
    private final Map<Side, T> facts = new HashMap<>();
    private final Set<T> seen = new HashSet<>();

    Table(GraphAnalysis<V, E, T> analysis) {
      this.analysis = analysis;
      seen.add(analysis.lattice().bottom());
    }

    T get(Copy<V> copy, boolean isBefore) {
      return facts.getOrDefault(new Side(copy, isBefore), analysis.lattice().bottom());
    }

    boolean applyAll() {
      boolean isForward = analysis.direction() == Direction.FORWARD;
      boolean changed = false;
      for (Copy<V> copy : graph.copies) {
        changed |= raise(copy, isForward, analysis.boundary().apply(copy.vertex()));
        T leaving = analysis.transfer().apply(copy.vertex(), get(copy, isForward), factsAt(copy));
        changed |= raise(copy, !isForward, leaving);
      }
      for (Arc<V, E> arc : graph.arcs) {
        Copy<V> from = isForward ? arc.source() : arc.target();
        T carried =
            analysis
                .edgeTransfer()
                .apply(arc.edge(), get(from, true), get(from, false), factsAt(from));
        changed |= raise(isForward ? arc.target() : arc.source(), isForward, carried);
      }
      return changed;
    }

    private boolean raise(Copy<V> copy, boolean isBefore, T fact) {
      T old = get(copy, isBefore);
      T next = analysis.lattice().join(old, fact);
      facts.put(new Side(copy, isBefore), next);
      seen.add(next);
      return !next.equals(old);
    }

    boolean mayWiden() {
      return NaiveSolver.widens(analysis.lattice(), seen);
    }
  }
}
