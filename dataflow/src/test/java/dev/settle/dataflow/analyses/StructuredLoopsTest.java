package dev.settle.dataflow.analyses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The facts of {@code affine}, {@code scf}, {@code memref} and StableHLO programs. Each file states
 * them in comments such as {@code // ranges %i is [0, 7]}, about every value of that name.
 */
class StructuredLoopsTest {
  private static final Pattern EXPECTED = Pattern.compile("// (\\w+) (%[\\w#]+) is (.*)");

  private static String text(String name) throws IOException {
    try (InputStream in =
        StructuredLoopsTest.class.getResourceAsStream("loops/" + name + ".mlir")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static List<Value> values(OpGraph graph, String name) {
    List<Value> named =
        graph.ops().stream()
            .flatMap(op -> Stream.concat(op.results().stream(), op.regionArguments().stream()))
            .filter(it -> it.name().equals(Optional.of(name)))
            .toList();
    assertFalse(named.isEmpty(), name);
    return named;
  }

  private static <T> T fact(Analysis<T> analysis, Value value) {
    return new Solver().solve(value.graph(), analysis).get(analysis, value);
  }

  private static String describe(String analysis, Value value) {
    if (analysis.equals("constants")) {
      Flat<Attribute> constant = fact(Constants.ANALYSIS, value);
      return constant
          .value()
          .map(Attribute::toString)
          .orElse(constant.isBottom() ? "dead" : "unknown");
    }
    return analysis.equals("ranges")
        ? fact(Ranges.ANALYSIS, value).toString()
        : fact(Liveness.ANALYSIS, value).toString();
  }

  private static void check(OpGraph graph, MatchResult expected) {
    for (Value value : values(graph, expected.group(2))) {
      assertEquals(expected.group(3), describe(expected.group(1), value), expected.group());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"affine-for", "parallel", "maps", "trips", "reductions", "buffers", "stablehlo"})
  void theFactsAreAsStated(String name) throws IOException {
    String text = text(name);
    OpGraph graph = MlirReader.read(text);
    List<MatchResult> expected = EXPECTED.matcher(text).results().toList();
    assertFalse(expected.isEmpty());
    assertAll(expected.stream().map(it -> () -> check(graph, it)));
    FlowGraph flows = FlowGraph.of(graph);
    assertTrue(
        graph.ops().stream()
            .flatMap(op -> flows.flowOf(op).stream())
            .noneMatch(Flow.Assumed.class::isInstance));
  }

  @Test
  void anEditToAConstantBoundReopensTheLoop() throws IOException {
    OpGraph graph = MlirReader.read(text("trips"));
    Solution solution = new Solver().solve(graph, Ranges.ANALYSIS);
    Value result = values(graph, "%neverByOperand").get(0);
    assertEquals(Interval.of(1), solution.get(Ranges.ANALYSIS, result));
    solution.update(
        () ->
            values(graph, "%c0")
                .get(0)
                .owner()
                .setAttribute("value", Attribute.of(5, Types.INDEX)));
    assertEquals(Interval.of(2), solution.get(Ranges.ANALYSIS, result));
  }

  @Test
  void anEditToAGlobalReachesItsLoads() throws IOException {
    OpGraph graph = MlirReader.read(text("buffers"));
    Solution solution = new Solver().solve(graph, Constants.ANALYSIS);
    Value loaded = values(graph, "%known").get(0);
    assertEquals(Flat.of(Attribute.of(3, Types.I32)), solution.get(Constants.ANALYSIS, loaded));
    solution.update(
        () -> graph.module().region(0).entry().ops().get(0).removeAttribute("constant"));
    assertEquals(Flat.top(), solution.get(Constants.ANALYSIS, loaded));
  }
}
