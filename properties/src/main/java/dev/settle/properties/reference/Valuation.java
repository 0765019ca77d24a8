package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All that a solve found, in a form that two solvers' results can be compared in. */
public final class Valuation implements Facts {
  final Set<Op> reachedOps = new HashSet<>();
  final Set<Value> reachedValues = new HashSet<>();
  private final Map<Analysis<?>, Map<InContext<Value>, ?>> tables = new LinkedHashMap<>();

  /** Copies what the real solver found. */
  public static Valuation of(Solution solution, List<Analysis<?>> analyses) {
    Valuation answer = new Valuation();
    List<Value> values = solution.graph().values();
    solution.graph().ops().stream().filter(solution::isReachable).forEach(answer.reachedOps::add);
    values.stream().filter(solution::isReachable).forEach(answer.reachedValues::add);
    analyses.forEach(analysis -> values.forEach(value -> answer.copy(solution, analysis, value)));
    return answer;
  }

  private <T> void copy(Solution solution, Analysis<T> analysis, Value value) {
    T joined = analysis.lattice().bottom();
    for (Map.Entry<List<Op>, T> entry : solution.byContext(analysis, value).entrySet()) {
      table(analysis).put(new InContext<>(entry.getKey(), value), entry.getValue());
      joined = analysis.lattice().join(joined, entry.getValue());
    }
    T whole = solution.get(analysis, value);
    if (!whole.equals(joined)) {
      throw new AssertionError(
          "The %s of %s is %s, but its contexts join to %s."
              .formatted(analysis, value, whole, joined));
    }
  }

  /** Returns the facts of one analysis. A value that is missing has bottom. */
  @SuppressWarnings("unchecked") // The map pairs each analysis with facts of its own type.
  <T> Map<InContext<Value>, T> table(Analysis<T> analysis) {
    return (Map<InContext<Value>, T>)
        tables.computeIfAbsent(analysis, unused -> new LinkedHashMap<>());
  }

  @Override
  public <T> T get(Analysis<T> analysis, InContext<Value> value) {
    return table(analysis).getOrDefault(value, analysis.lattice().bottom());
  }

  /** Returns the join of a value's facts in all contexts. */
  public <T> T joined(Analysis<T> analysis, Value value) {
    return table(analysis).entrySet().stream()
        .filter(entry -> entry.getKey().item() == value)
        .map(Map.Entry::getValue)
        .reduce(analysis.lattice().bottom(), analysis.lattice()::join);
  }

  /** Returns whether the op is reached in some context. */
  public boolean isReached(Op op) {
    return reachedOps.contains(op);
  }

  /** Words the first difference from another answer, whose origin {@code how} describes. */
  public Optional<String> differenceFrom(Valuation other, String how, OpGraph graph) {
    for (Analysis<?> analysis : List.copyOf(tables.keySet())) {
      Optional<String> difference = differenceIn(analysis, other, how, graph);
      if (difference.isPresent()) {
        return difference;
      }
    }
    return differenceIn(graph.ops(), reachedOps, other.reachedOps, how)
        .or(() -> differenceIn(graph.values(), reachedValues, other.reachedValues, how));
  }

  private <T> Optional<String> differenceIn(
      Analysis<T> analysis, Valuation other, String how, OpGraph graph) {
    return Stream.concat(table(analysis).keySet().stream(), other.table(analysis).keySet().stream())
        .filter(value -> !get(analysis, value).equals(other.get(analysis, value)))
        .findFirst()
        .map(
            value ->
                "The fact of %s in %s is %s, but it is %s %s."
                    .formatted(
                        value,
                        analysis,
                        analysis.print(graph, get(analysis, value)),
                        analysis.print(graph, other.get(analysis, value)),
                        how));
  }

  private static <X> Optional<String> differenceIn(
      List<X> all, Set<X> own, Set<X> other, String how) {
    return all.stream()
        .filter(item -> own.contains(item) != other.contains(item))
        .findFirst()
        .map(
            item ->
                "%s is %s, but not %s."
                    .formatted(item, own.contains(item) ? "reachable" : "dead", how));
  }
}
