package dev.settle.dataflow.vertex;

import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.engine.ReadOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** An analysis and all that it reads, set up in stages on one snapshot of a graph. */
final class GraphProblem<V, E> {
  final Snapshot<V, E> graph;
  private final CallMatching calls;
  private final Map<GraphAnalysis<V, E, ?>, VertexTerms<V, E, ?>> terms = new LinkedHashMap<>();

  /** Analyses that name the same calls share their contexts. */
  private final Map<List<EdgeRole>, Expansion> callStrings = new HashMap<>();

  private final List<Stage<V, E>> stages = new ArrayList<>();
  private final Set<GraphAnalysis<V, E, ?>> tabulated = new HashSet<>();

  GraphProblem(
      Snapshot<V, E> graph, GraphAnalysis<V, E, ?> wanted, CallMatching calls, Options options) {
    this.graph = graph;
    this.calls = calls;
    for (List<GraphAnalysis<V, E, ?>> stage : stagesOf(wanted)) {
      if (calls.tabulates() && !calls.local() && canTabulate(stage)) {
        tabulated.add(stage.get(0));
        stages.add(new TabulatedStage<>(add(stage.get(0)), options));
      } else {
        List<VertexTerms<V, E, ?>> members = new ArrayList<>();
        stage.forEach(analysis -> members.add(add(analysis)));
        stages.add(new FixpointStage<>(members, options));
      }
    }
    if (calls.tabulates() && !calls.local() && !isTabulated(wanted)) {
      throw new IllegalArgumentException(
          wanted
              + " cannot match all calls unless it is declared distributive(), and is in no"
              + " cycle of reads: use withContext instead");
    }
  }

  private List<List<GraphAnalysis<V, E, ?>>> stagesOf(GraphAnalysis<V, E, ?> wanted) {
    if (wanted.reads().isEmpty()) {
      return List.of(List.of(wanted));
    }
    ReadOrder<GraphAnalysis<V, E, ?>> order = new ReadOrder<>(GraphAnalysis::reads);
    return order.components(order.withAllTheyRead(List.of(wanted)), Set.of());
  }

  private boolean canTabulate(List<GraphAnalysis<V, E, ?>> stage) {
    GraphAnalysis<V, E, ?> only = stage.get(0);
    return stage.size() == 1
        && !only.reads().contains(only)
        && only.isDistributive()
        && only.roles().isPresent();
  }

  private <T> VertexTerms<V, E, T> add(GraphAnalysis<V, E, T> analysis) {
    List<EdgeRole> roles = rolesIn(analysis);
    VertexTerms<V, E, T> added = new VertexTerms<>(this, analysis, roles, expand(analysis, roles));
    terms.put(analysis, added);
    return added;
  }

  private Expansion expand(GraphAnalysis<V, E, ?> analysis, List<EdgeRole> roles) {
    if (!roles.isEmpty() && calls.local()) {
      return Expansion.Plain.withLocalEdges(graph, roles);
    }
    if (roles.isEmpty() || calls.depth() == 0 || isTabulated(analysis)) {
      return Expansion.Plain.withAllEdges(graph);
    }
    return callStrings.computeIfAbsent(
        roles, same -> new CallStrings(graph, new Procedures(graph, same), calls.depth()));
  }

  private List<EdgeRole> rolesIn(GraphAnalysis<V, E, ?> analysis) {
    if (analysis.roles().isEmpty()) {
      return List.of();
    }
    Function<E, EdgeRole> role = analysis.roles().get();
    List<EdgeRole> roles = new ArrayList<>(graph.edges.size());
    for (E edge : graph.edges) {
      try {
        roles.add(Objects.requireNonNull(role.apply(edge), "a role cannot be null"));
      } catch (RuntimeException failure) {
        throw Failures.thrownBy(analysis.name(), edge, failure);
      }
    }
    return roles;
  }

  private boolean isTabulated(GraphAnalysis<?, ?, ?> analysis) {
    return tabulated.contains(analysis);
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with its own terms.
  <T> VertexTerms<V, E, T> termsOf(GraphAnalysis<?, ?, T> analysis) {
    VertexTerms<V, E, ?> found = terms.get(analysis);
    if (found == null) {
      throw new IllegalArgumentException(analysis + " was no part of the solve");
    }
    return (VertexTerms<V, E, T>) found;
  }

  void solve() {
    stages.forEach(Stage::solve);
  }

  /** Returns one chain for each origin, however many contexts the origin has. */
  <T> List<GraphChain<V, T>> why(VertexTerms<V, E, T> member, int[] nodes, T part) {
    Stage<V, E> stage =
        stages.stream().filter(each -> each.members().contains(member)).findFirst().orElseThrow();
    Map<GraphChain.Hop<V, T>, GraphChain<V, T>> byOrigin = new LinkedHashMap<>();
    try {
      stage.why(member, nodes, part).forEach(chain -> byOrigin.putIfAbsent(chain.origin(), chain));
    } catch (RuntimeException failure) {
      throw Failures.thrownBy(
          member.analysis.name(), "the way to " + member.describe(nodes[0]), failure);
    }
    return List.copyOf(byOrigin.values());
  }

  long visits() {
    return stages.stream().mapToLong(Stage::visits).sum();
  }

  /** Returns whether these equations still read the same nodes, given the graph as it is now. */
  boolean fits(Snapshot<V, E> now) {
    return graph.isSameAs(now)
        && terms.values().stream().allMatch(each -> each.roles.equals(rolesIn(each.analysis)));
  }

  /** Updates the facts in place, after the functions changed at some vertices. */
  void repair(Collection<? extends V> changed) {
    List<BitSet> news = new ArrayList<>();
    for (Stage<V, E> stage : stages) {
      news.add(stage.repair(affected(stage, changed, news)));
    }
  }

  /** Solves, starting from the facts of the same analyses on an earlier graph. */
  void solveAfter(GraphProblem<V, E> earlier, Collection<? extends V> changed) {
    List<BitSet> news = new ArrayList<>();
    for (int i = 0; i < stages.size(); i++) {
      BitSet affected = affected(stages.get(i), changed, news);
      if (!contextSharing().equals(earlier.contextSharing())) {
        affected.set(0, graph.vertices.size());
      }
      news.add(stages.get(i).solveAfter(earlier.stages.get(i), affected));
    }
  }

  /** Returns, for each analysis, the first one that has the same copies. */
  private List<Integer> contextSharing() {
    List<Expansion> expansions = terms.values().stream().map(each -> each.expansion).toList();
    return expansions.stream().map(expansions::indexOf).toList();
  }

  /**
   * Returns the vertices at which a stage's functions may give other answers.
   *
   * @param news the vertices whose facts changed, for each earlier stage
   */
  private BitSet affected(Stage<V, E> stage, Collection<? extends V> changed, List<BitSet> news) {
    BitSet affected = new BitSet();
    changed.stream().mapToInt(graph::find).filter(vertex -> vertex >= 0).forEach(affected::set);
    Set<GraphAnalysis<V, E, ?>> read = new HashSet<>();
    stage.members().forEach(member -> read.addAll(member.analysis.reads()));
    for (int i = 0; i < news.size(); i++) {
      if (stages.get(i).members().stream().anyMatch(member -> read.contains(member.analysis))) {
        affected.or(news.get(i));
      }
    }
    return affected;
  }
}
