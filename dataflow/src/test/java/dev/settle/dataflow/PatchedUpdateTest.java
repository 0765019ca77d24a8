package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.CONSUMERS;
import static dev.settle.dataflow.analyses.DeviceAnalyses.SOURCES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits to structure that {@link Solution#update} follows without a new index. */
class PatchedUpdateTest {
  private static final List<Analysis<?>> ALL =
      List.of(SOURCES, CONSUMERS, Constants.ANALYSIS, Ranges.ANALYSIS, Liveness.ANALYSIS);

  private static final String LOOP_AND_CALLS =
      """
      func.func private @twice(%x: i32) -> i32 {
        %sum = arith.addi %x, %x {device = "/device:GPU:1"} : i32
        return %sum : i32
      }
      func.func @main(%n: index) -> (i32, i32) {
        %zero = arith.constant 0 : index
        %step = arith.constant 1 : index
        %one = arith.constant {device = "/device:GPU:0"} 1 : i32
        %two = arith.constant 2 : i32
        %a = func.call @twice(%one) : (i32) -> i32
        %b = func.call @twice(%two) : (i32) -> i32
        %r = scf.for %i = %zero to %n step %step iter_args(%acc = %a) -> i32 {
          %next = arith.addi %acc, %one : i32
          scf.yield %next : i32
        }
        return %r, %b : i32, i32
      }
      """;

  private OpGraph graph = MlirReader.read(LOOP_AND_CALLS);

  private Value value(String name) {
    return graph.values().stream().filter(it -> it.toString().equals(name)).findAny().orElseThrow();
  }

  private static Value square(Value value, Op before) {
    return Builder.before(before)
        .op("arith.muli", value, value)
        .on("/device:GPU:2")
        .value(Types.I32);
  }

  private void assertFresh(Solution solution, Solver solver, Analysis<?> analysis) {
    Solution fresh = solver.solve(graph, analysis);
    for (Value value : graph.values()) {
      assertEquals(
          fresh.byContext(analysis, value), solution.byContext(analysis, value), "" + value);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void opsComeAndGoBeforeYieldsCallsAndReturns(int context) {
    Solver solver = new Solver().withContext(context);
    for (Analysis<?> analysis : ALL) {
      for (String name : List.of("%sum", "%two", "%next", "%r")) {
        graph = MlirReader.read(LOOP_AND_CALLS);
        Solution solution = solver.solve(graph, analysis);
        Value old = value(name);
        Use use = old.uses().get(0);

        solution.update(() -> use.set(square(old, use.user())));
        // A loop's guard may narrow what its body yields.
        boolean mayNarrow = analysis == Ranges.ANALYSIS && name.equals("%next");
        assertTrue(mayNarrow || !solution.wasRebuilt(), analysis + " at " + name);
        assertFresh(solution, solver, analysis);

        Value added = use.value();
        solution.update(() -> added.owner().replaceWith(List.of(old)));
        assertTrue(mayNarrow || !solution.wasRebuilt(), analysis + " at " + name);
        assertFresh(solution, solver, analysis);
        assertThrows(IllegalArgumentException.class, () -> solution.get(analysis, added));
      }
    }
  }

  @Test
  void whyPassesThroughAnAddedOp() {
    Solution solution = new Solver().solve(graph, SOURCES);
    Use use = value("%two").uses().get(0);

    solution.update(() -> use.set(square(use.value(), use.user())));

    assertFalse(solution.wasRebuilt());
    assertEquals(
        new Solver().solve(graph, SOURCES).why(SOURCES, value("%b")).toString(),
        solution.why(SOURCES, value("%b")).toString());
  }

  @Test
  void anIndexThatIsSharedStaysAsItWas() {
    Solution edited = new Solver().solve(graph, SOURCES);
    Solution other = new Solver().solve(graph, SOURCES);
    Value sum = value("%sum");
    Object fact = other.get(SOURCES, sum);

    edited.update(() -> sum.owner().replaceWith(List.of(value("%x"))));

    assertTrue(edited.wasRebuilt());
    assertEquals(fact, other.get(SOURCES, sum));
    assertFresh(other.update(() -> {}), new Solver(), SOURCES);
  }

  @Test
  void nestedUpdatesPatchEachSolution() {
    Solution forward = new Solver().solve(graph, SOURCES);
    Solution backward = new Solver().solve(graph, CONSUMERS);
    Use use = value("%next").uses().get(0);

    for (int i = 0; i < 3; i++) {
      forward.update(() -> backward.update(() -> use.set(square(use.value(), use.user()))));
      assertEquals(i == 0, forward.wasRebuilt());
      assertEquals(i == 0, backward.wasRebuilt());
      assertFresh(forward, new Solver(), SOURCES);
      assertFresh(backward, new Solver(), CONSUMERS);
    }
  }

  @Test
  void thousandsOfEditsVisitLittleAndSeldomRebuild() {
    Solution solution = new Solver().solve(graph, SOURCES);
    Use use = value("%r").uses().get(0);
    int rebuilds = 0;

    for (int i = 0; i < 2_000; i++) {
      solution.update(() -> use.set(square(use.value(), use.user())));
      rebuilds += solution.wasRebuilt() ? 1 : 0;
      assertTrue(solution.wasRebuilt() || solution.visits() < 20, "visits: " + solution.visits());
    }

    assertTrue(rebuilds > 0 && rebuilds < 20, "rebuilds: " + rebuilds);
    assertFresh(solution, new Solver(), SOURCES);
  }

  /**
   * Any op may read any other, so edges run against the order, and cycles form, merge and break.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void arbitraryRewiringKeepsTheOrder(int seed) {
    Random random = new Random(seed);
    Analysis<?> analysis = List.of(SOURCES, CONSUMERS, Ranges.ANALYSIS).get(seed % 3);
    graph = new OpGraph();
    Builder body = Builder.function(graph, "main");
    List<Value> values = new ArrayList<>(List.of(body.constant(1, Types.I32)));
    for (int i = 0; i < 40; i++) {
      Value operand = values.get(random.nextInt(values.size()));
      values.add(
          body.op("arith.addi", operand, values.get(0)).on("/device:GPU:" + i).value(Types.I32));
    }
    Op end = body.returns();
    Solution solution = new Solver().solve(graph, analysis);

    for (int i = 0; i < 100; i++) {
      Value source = values.get(random.nextInt(values.size()));
      Use use = values.get(1 + random.nextInt(values.size() - 1)).owner().input(i % 4 / 3);
      solution.update(
          () -> {
            if (random.nextInt(3) == 0) {
              values.add(square(source, end));
              use.set(values.get(values.size() - 1));
            } else {
              use.set(source);
            }
          });
      assertFalse(solution.wasRebuilt());
      assertFresh(solution, new Solver(), analysis);
    }
  }
}
