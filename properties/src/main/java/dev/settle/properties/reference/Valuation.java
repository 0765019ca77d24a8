package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Merging;
import dev.settle.dataflow.OpAnalysis;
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
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** All that a solve found, in a form that two solvers' results can be compared in. */
public final class Valuation implements Facts {
  final Set<Op> reachedOps = new HashSet<>();
  final Set<Value> reachedValues = new HashSet<>();

  /** The facts of values and of points, each in one context. What is missing has bottom. */
  private final Map<OpAnalysis<?>, Map<Object, ?>> tables = new LinkedHashMap<>();

  /** Copies what the real solver found. It gives dense facts only joined over their contexts. */
  public static Valuation of(Solution solution, List<OpAnalysis<?>> analyses) {
    Valuation answer = new Valuation();
    List<Value> values = solution.graph().values();
    solution.graph().ops().stream().filter(solution::isReachable).forEach(answer.reachedOps::add);
    values.stream().filter(solution::isReachable).forEach(answer.reachedValues::add);
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof Analysis<?> sparse) {
        values.forEach(value -> answer.copy(solution, sparse, value));
      } else if (analysis instanceof DenseAnalysis<?> dense) {
        solution.graph().ops().forEach(op -> answer.copy(solution, dense, op));
      }
    }
    return answer;
  }

  private <T> void copy(Solution solution, DenseAnalysis<T> analysis, Op op) {
    InContext<Op> site = new InContext<>(List.of(), op);
    table(analysis).put(new Point(Point.Side.BEFORE, site), solution.before(analysis, op));
    table(analysis).put(new Point(Point.Side.AFTER, site), solution.after(analysis, op));
  }

  /** Keeps of a dense analysis what a solution tells: the facts around the ops that are reached. */
  <T> void joinContexts(DenseAnalysis<T> analysis, Reachability reachability) {
    Map<Object, T> joined = new LinkedHashMap<>();
    table(analysis)
        .forEach(
            (key, fact) -> {
              Point point = (Point) key;
              boolean isAroundOp =
                  point.side() == Point.Side.BEFORE || point.side() == Point.Side.AFTER;
              if (isAroundOp && reachability.has(point.place())) {
                joined.merge(point.inAnyContext(), fact, analysis.lattice()::join);
              }
            });
    tables.put(analysis, joined);
  }

  private <T> void copy(Solution solution, Analysis<T> analysis, Value value) {
    Map<List<Op>, T> contexts = solution.byContext(analysis, value);
    contexts.forEach((calls, fact) -> table(analysis).put(new InContext<>(calls, value), fact));
    BinaryOperator<T> either =
        analysis.merging().map(Merging::common).orElse(analysis.lattice()::join);
    T combined = contexts.values().stream().reduce(either).orElse(analysis.lattice().bottom());
    T whole = solution.get(analysis, value);
    if (!whole.equals(combined)) {
      throw new AssertionError(
          "The %s of %s is %s, but its contexts combine to %s."
              .formatted(analysis, value, whole, combined));
    }
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with facts of its own type.
  <T> Map<Object, T> table(OpAnalysis<T> analysis) {
    return (Map<Object, T>) tables.computeIfAbsent(analysis, unused -> new LinkedHashMap<>());
  }

  <T> T at(OpAnalysis<T> analysis, Object place) {
    return table(analysis).getOrDefault(place, analysis.lattice().bottom());
  }

  @Override
  public <T> T get(Analysis<T> analysis, InContext<Value> value) {
    return at(analysis, value);
  }

  @Override
  public <T> T get(DenseAnalysis<T> analysis, Point point) {
    return at(analysis, point);
  }

  /** Returns the join of a value's facts in all contexts. */
  public <T> T joined(Analysis<T> analysis, Value value) {
    return table(analysis).entrySet().stream()
        .filter(entry -> ((InContext<?>) entry.getKey()).item() == value)
        .map(Map.Entry::getValue)
        .reduce(analysis.lattice().bottom(), analysis.lattice()::join);
  }

  /** Returns whether the op is reached in some context. */
  public boolean isReached(Op op) {
    return reachedOps.contains(op);
  }

  /** Words the first difference from another answer, whose origin {@code how} describes. */
  public Optional<String> differenceFrom(Valuation other, String how, OpGraph graph) {
    for (OpAnalysis<?> analysis : List.copyOf(tables.keySet())) {
      Optional<String> difference = differenceIn(analysis, other, how, graph);
      if (difference.isPresent()) {
        return difference;
      }
    }
    return differenceIn(graph.ops(), reachedOps, other.reachedOps, how)
        .or(() -> differenceIn(graph.values(), reachedValues, other.reachedValues, how));
  }

  private <T> Optional<String> differenceIn(
      OpAnalysis<T> analysis, Valuation other, String how, OpGraph graph) {
    return Stream.concat(table(analysis).keySet().stream(), other.table(analysis).keySet().stream())
        .filter(value -> !at(analysis, value).equals(other.at(analysis, value)))
        .findFirst()
        .map(
            value ->
                "The fact %s in %s is %s, but it is %s %s."
                    .formatted(
                        value instanceof Point ? value : "of " + value,
                        analysis,
                        analysis.print(graph, at(analysis, value)),
                        analysis.print(graph, other.at(analysis, value)),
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
