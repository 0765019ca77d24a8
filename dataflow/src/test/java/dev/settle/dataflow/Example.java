package dev.settle.dataflow;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A graph written as MLIR text, whose values a test finds by name. */
public record Example(OpGraph graph) {
  public static Example of(String text) {
    return new Example(MlirReader.read(text));
  }

  public Value value(String name) {
    List<Value> found =
        graph.values().stream().filter(value -> value.name().equals(Optional.of(name))).toList();
    assertEquals(1, found.size(), "values called " + name);
    return found.get(0);
  }

  public Op op(String result) {
    return value(result).owner();
  }

  /** Solves an analysis, and shows the facts of the named values. */
  public String facts(Analysis<?> analysis, String... names) {
    return facts(new Solver().checked().solve(graph, analysis), analysis, names);
  }

  public String facts(Solution solution, Analysis<?> analysis, String... names) {
    return show(solution, analysis, Stream.of(names).map(this::value).toList());
  }

  /** Shows facts with bars between them, and {@code dead} for a value that is not reached. */
  public static <T> String show(Solution solution, Analysis<T> analysis, List<Value> values) {
    return values.stream()
        .map(
            value ->
                solution.isReachable(value)
                    ? analysis.print(solution.graph(), solution.get(analysis, value))
                    : "dead")
        .collect(joining(" | "));
  }
}
