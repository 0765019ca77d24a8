package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.dataflow.analyses.DeviceAnalyses.SOURCES;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.ConcurrentModificationException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WhyTest {
  private final Example example =
      Example.of(
          """
          func.func private @pass(%p: f32) -> f32 {
            return %p : f32
          }
          func.func @main(%arg: f32 {tf.device = "A"}) -> f32 {
            %b = "t.op"(%arg) {device = "B"} : (f32) -> f32
            %again = "t.op"() {device = "A"} : () -> f32
            %detour = "t.op"(%b) : (f32) -> f32
            %called = call @pass(%b) : (f32) -> f32
            %mixed = "t.op"(%arg, %again, %detour, %b) : (f32, f32, f32, f32) -> f32
            %c = "t.op"(%called) {device = "C"} : (f32) -> f32
            %none = "t.op"() : () -> f32
            return %none : f32
          }
          """);

  private static <T> List<String> why(
      Solver solver, Example example, Analysis<T> analysis, String name) {
    return solver.solve(example.graph(), analysis).why(analysis, example.value(name)).stream()
        .map(
            chain ->
                chain.steps().stream()
                    .map(step -> step.value() + "=" + analysis.print(example.graph(), step.fact()))
                    .collect(joining(" ")))
        .toList();
  }

  private static List<String> why(Example example, Analysis<?> analysis, String name) {
    return why(new Solver(), example, analysis, name);
  }

  @Test
  void eachOriginHasAShortestChainAndTheNeededOnesComeFirst() {
    assertEquals(
        List.of("%arg=A %mixed=A,B", "%b=B %mixed=A,B", "%again=A %mixed=A,B"),
        why(example, LOCATION, "%mixed"));
  }

  @Test
  void anInputThatAnOpIgnoresIsNoOrigin() {
    assertEquals(List.of("%b=B %detour=B"), why(example, LOCATION, "%detour"));
    assertEquals(
        List.of("%b=B %detour=A,B", "%arg=A %b=A,B %detour=A,B"), why(example, SOURCES, "%detour"));
  }

  @Test
  void chainsCrossCallsInBothDirections() {
    for (Solver solver : List.of(new Solver(), new Solver().withContext(1))) {
      assertEquals(List.of("%b=B %p=B %called=B"), why(solver, example, LOCATION, "%called"));
      assertEquals(List.of("%called=C %p=C %b=C"), why(solver, example, DEMAND, "%b"));
    }
  }

  @Test
  void stepsHaveOpsWithPositions() {
    Solution solution = new Solver().solve(example.graph(), LOCATION);
    Chain<?> chain = solution.why(LOCATION, example.value("%called")).get(0);

    assertEquals("t.op '%b' at <text>:5:8", chain.origin().op().toString());
    assertEquals(
        List.of("t.op", "func.call", "func.return"),
        chain.steps().stream().map(step -> step.op().name()).toList());
    assertEquals(chain.steps().toString(), chain.toString());
  }

  @Test
  void aDeviceThatALinkGivesIsAnOrigin() {
    example.op("%called").setDevice("D");
    assertEquals(List.of("%called=D"), why(example, LOCATION, "%called"));
  }

  @Test
  void bottomHasNoOrigin() {
    assertEquals(List.of(), why(example, LOCATION, "%none"));
  }

  @Test
  void inputsThatMatterOnlyTogetherAreAllOriginsAndDeadOnesAreNone() {
    Example sum =
        Example.of(
            """
            func.func @main() -> i32 {
              %two = arith.constant 2 : i32
              %three = arith.constant 3 : i32
              %four = arith.constant 4 : i32
              %yes = arith.constant true
              cf.cond_br %yes, ^join(%two : i32), ^other
            ^other:
              cf.br ^join(%four : i32)
            ^join(%left: i32):
              %sum = arith.addi %left, %three : i32
              return %sum : i32
            }
            """);

    assertEquals(
        List.of("%three=3 : i32 %sum=5 : i32", "%two=2 : i32 %left=2 : i32 %sum=5 : i32"),
        why(sum, Constants.ANALYSIS, "%sum"));
  }

  @Test
  void onlyTheInputsThatATransferReadsAreOrigins() {
    Example gate =
        Example.of(
            """
            %a, %b, %c = "t.op"() : () -> (i1, i1, i1)
            %both = "t.and"(%a, %b, %c) : (i1, i1, i1) -> i1
            """);
    Analysis<Boolean> firstTwo =
        Analysis.forward(
            "first two", Lattices.ANY, (op, i, in) -> in.size() == 0 || (in.get(0) && in.get(1)));
    Analysis<Boolean> first =
        Analysis.forward("first", Lattices.ANY, (op, i, in) -> in.size() == 0 || in.get(0));

    assertEquals(List.of("%a %both", "%b %both"), withoutFacts(why(gate, firstTwo, "%both")));
    assertEquals(List.of("%a %both"), withoutFacts(why(gate, first, "%both")));
  }

  @Test
  void aChainNeverPassesAnOpThatDropsItsFact() {
    Analysis<Subset<String>> labels =
        Analysis.forward(
            "labels",
            Lattices.powerset(),
            (op, result, in) -> {
              if (op.is("t.keep_b")) {
                return Lattices.<String>powerset().meet(in.joined(), Subset.of("B"));
              }
              return op.device().map(Subset::of).orElse(in.joined());
            });
    Example filtered =
        Example.of(
            """
            %a = "t.op"() {device = "A"} : () -> f32
            %b = "t.op"() {device = "B"} : () -> f32
            %both = "t.op"(%a, %b) : (f32, f32) -> f32
            %kept = "t.keep_b"(%both) : (f32) -> f32
            %far = "t.op"(%both) : (f32) -> f32
            %farther = "t.op"(%far) : (f32) -> f32
            %end = "t.op"(%kept, %farther) : (f32, f32) -> f32
            """);

    assertEquals(List.of("%b %both %kept"), withoutFacts(why(filtered, labels, "%kept")));
    assertEquals(
        List.of("%a %both %far %farther %end", "%b %both %kept %end"),
        withoutFacts(why(filtered, labels, "%end")));
  }

  private static List<String> withoutFacts(List<String> chains) {
    return chains.stream().map(chain -> chain.replaceAll("=[^%]*", " ").strip()).toList();
  }

  @Test
  void anEditedGraphMustBeUpdatedFirst() {
    Solution solution = new Solver().solve(example.graph(), LOCATION);
    example.op("%none").setDevice("A");

    assertThrows(
        ConcurrentModificationException.class,
        () -> solution.why(LOCATION, example.value("%none")));
    assertEquals(1, solution.update(() -> {}).why(LOCATION, example.value("%none")).size());
  }
}
