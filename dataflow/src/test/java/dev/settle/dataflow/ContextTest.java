package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextTest {
  private final Example towers =
      Example.of(
          """
          func.func private @layer(%x: f32) -> f32 {
            %y = "t.op"(%x) : (f32) -> f32
            return %y : f32
          }
          func.func private @tower(%in: f32) -> f32 {
            %out = call @layer(%in) : (f32) -> f32
            return %out : f32
          }
          func.func @main() {
            %a = "t.op"() {device = "A"} : () -> f32
            %b = "t.op"() {device = "B"} : () -> f32
            %from_a = call @tower(%a) : (f32) -> f32
            %from_b = call @tower(%b) : (f32) -> f32
            "t.op"(%from_a) {device = "C"} : (f32) -> ()
            "t.op"(%from_b) {device = "D"} : (f32) -> ()
            return
          }
          """);

  @ParameterizedTest
  @CsvSource({
    "0, 'A,B | A,B', 'C,D | C,D'",
    "1, 'A,B | A,B', 'C,D | C,D'",
    "2, A | B, C | D",
    "3, A | B, C | D"
  })
  void callersStayApartToTheGivenDepth(int depth, String locations, String demands) {
    Solution solution = new Solver().withContext(depth).solve(towers.graph(), LOCATION, DEMAND);

    assertEquals(locations, towers.facts(solution, LOCATION, "%from_a", "%from_b"));
    assertEquals(demands, towers.facts(solution, DEMAND, "%a", "%b"));
    assertEquals("A,B", towers.facts(solution, LOCATION, "%y"));
  }

  @Test
  void eachContextHasItsOwnFact() {
    Solution solution = new Solver().withContext(2).solve(towers.graph(), LOCATION);
    List<String> contexts = new ArrayList<>();
    solution
        .byContext(LOCATION, towers.value("%y"))
        .forEach(
            (calls, fact) ->
                contexts.add(
                    calls.stream().map(Op::results).toList()
                        + LOCATION.print(towers.graph(), fact)));

    assertEquals(List.of("[[%from_a], [%out]]A", "[[%from_b], [%out]]B"), contexts);
    assertEquals(
        List.of(List.of()), List.copyOf(solution.byContext(LOCATION, towers.value("%a")).keySet()));
  }

  @Test
  void recursionEndsAndEachContextDecidesItsOwnBranches() {
    Example countdown =
        Example.of(
            """
            func.func private @sum(%n: i32) -> i32 {
              %zero = arith.constant 0 : i32
              %one = arith.constant 1 : i32
              %negative = arith.cmpi slt, %n, %zero : i32
              scf.if %negative {
                %never = "t.op"() : () -> i32
              }
              %done = arith.cmpi eq, %n, %zero : i32
              cf.cond_br %done, ^stop, ^again
            ^stop:
              return %zero : i32
            ^again:
              %less = arith.subi %n, %one : i32
              %rest = call @sum(%less) : (i32) -> i32
              %total = arith.addi %rest, %n : i32
              return %total : i32
            }
            func.func @main() -> i32 {
              %two = arith.constant 2 : i32
              %result = call @sum(%two) : (i32) -> i32
              return %result : i32
            }
            """);
    Solution shallow = new Solver().withContext(1).solve(countdown.graph(), Constants.ANALYSIS);
    Solution deep = new Solver().withContext(3).solve(countdown.graph(), Constants.ANALYSIS);

    assertEquals("-", countdown.facts(shallow, Constants.ANALYSIS, "%result"));
    assertTrue(shallow.isReachable(countdown.op("%never")));
    assertEquals("3 : i32", countdown.facts(deep, Constants.ANALYSIS, "%result"));
    assertFalse(deep.isReachable(countdown.op("%never")));
  }

  @Test
  void aNegativeDepthIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> new Solver().withContext(-1));
  }
}
