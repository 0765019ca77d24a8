package dev.settle.dataflow.analyses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Example;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Location;
import dev.settle.graph.Value;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each analysis on the programs in the resource of its name. A line that ends in {@code // =>}
 * lists the facts of the values that it defines.
 */
class AnalysesTest {
  private static final String NEXT_PROGRAM = "// -----\n";
  private static final String FACTS = "// => ";

  static String resource(String name) throws IOException {
    try (InputStream in = AnalysesTest.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "location",
        "demand",
        "sources",
        "consumers",
        "constants",
        "liveness",
        "ranges",
        "alignment",
        "resources",
        "shapes"
      })
  void givesTheFactsInTheComments(String name) throws IOException {
    Analysis<?> analysis = Analyses.named(name).orElseThrow();
    List<String> wrong = new ArrayList<>();
    for (String program : resource(name + ".mlir").split(NEXT_PROGRAM, -1)) {
      assertTrue(program.contains(FACTS), program);
      Solution solution = new Solver().checked().solve(Example.of(program).graph(), analysis);
      int number = 0;
      for (String line : program.lines().toList()) {
        String facts = Example.show(solution, analysis, definedAt(++number, solution));
        if (line.contains(FACTS) && !line.endsWith(FACTS + facts)) {
          wrong.add(line + "   but is   " + facts);
        }
      }
    }
    assertEquals("", String.join("\n", wrong));
  }

  private static List<Value> definedAt(int line, Solution solution) {
    return solution.graph().values().stream().filter(value -> lineOf(value) == line).toList();
  }

  private static int lineOf(Value value) {
    Location location =
        value instanceof Value.Argument argument ? argument.location() : value.owner().location();
    return location.position().map(Location.Position::line).orElse(0);
  }

  @Test
  void eachIsKnownByItsOwnName() {
    assertEquals(11, Analyses.names().size());
    for (String name : Analyses.names()) {
      assertEquals(Optional.of(name), Analyses.named(name).map(Analysis::name));
    }
    assertEquals(Optional.empty(), Analyses.named("colour"));
  }
}
