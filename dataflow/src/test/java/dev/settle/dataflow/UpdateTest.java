package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.CONSUMERS;
import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.dataflow.analyses.DeviceAnalyses.SOURCES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.EffectTable;
import dev.settle.graph.flow.Effects;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class UpdateTest {
  private static final String PROGRAM =
      """
      func.func private @pass(%p: i32) -> i32 {
        return %p : i32
      }
      func.func private @other(%q: i32) -> i32 {
        %elsewhere = "t.op"(%q) {device = "E"} : (i32) -> i32
        return %elsewhere : i32
      }
      func.func @main(%go: i1) -> i32 {
        %flag = arith.constant true
        %seed = arith.constant {device = "A"} 1 : i32
        %spare = arith.constant {device = "B"} 2 : i32
        %unused = "t.op"(%spare) {device = "C"} : (i32) -> i32
        %chosen = scf.if %flag -> i32 {
          scf.yield %seed : i32
        } else {
          %late = arith.addi %spare, %spare : i32
          scf.yield %late : i32
        }
        cf.br ^loop(%chosen : i32)
      ^loop(%state: i32):
        %next = arith.ori %state, %seed : i32
        cf.cond_br %go, ^loop(%next : i32), ^exit
      ^exit:
        %called = call @pass(%next) : (i32) -> i32
        %end = arith.addi %called, %called : i32
        return %end : i32
      }
      """;

  private static final Analysis<Boolean> FEEDS_PLACED =
      Analysis.<Boolean>backward(
              "feeds placed",
              Lattices.ANY,
              (op, operand, in) -> op.resultCount() > 0 && !in.result(LOCATION, 0).isEmpty())
          .reading(LOCATION);

  private static final Analysis<Boolean> USES_ONE =
      Analysis.<Boolean>forward(
              "uses one",
              Lattices.ANY,
              (op, result, in) -> in.size() > 0 && in.operand(Ranges.ANALYSIS, 0).max() == 1)
          .reading(Ranges.ANALYSIS);

  private static Map<String, Consumer<Example>> edits() {
    Map<String, Consumer<Example>> edits = new TreeMap<>();
    edits.put("shrink a loop's fact", e -> e.op("%seed").removeAttribute("device"));
    edits.put("set a device in a loop", e -> e.op("%next").setDevice("D"));
    edits.put("set a device at the end", e -> e.op("%end").setDevice("D"));
    edits.put("flip a branch", e -> e.op("%flag").setAttribute("value", Attribute.of(false)));
    edits.put("set a constant", e -> e.op("%seed").setAttribute("value", number(4)));
    edits.put("rewire", e -> e.op("%next").input(1).set(e.value("%spare")));
    edits.put("break a cycle", e -> e.op("%next").input(0).set(e.value("%spare")));
    edits.put("erase", e -> e.op("%unused").erase());
    edits.put("add", UpdateTest::insertBeforeEnd);
    edits.put("call another", e -> e.op("%called").setAttribute("callee", symbol("other")));
    edits.put("take an address", e -> e.op("%unused").setAttribute("f", symbol("other")));
    edits.put("publish", e -> e.op("%q").removeAttribute("sym_visibility"));
    edits.put("declare effects", e -> EffectTable.of(e.graph()).put("t.op", Effects.NONE));
    return edits;
  }

  private static Attribute number(int value) {
    return Attribute.of(value, Types.I32);
  }

  private static Attribute symbol(String name) {
    return new Attribute.Symbol(name);
  }

  private static void insertBeforeEnd(Example e) {
    Value added =
        Builder.before(e.op("%end")).op("t.op", e.value("%called")).on("D").value(Types.I32);
    e.op("%end").input(0).set(added);
  }

  @TestFactory
  Stream<DynamicTest> anUpdateEqualsAFreshSolve() {
    return edits().entrySet().stream()
        .map(edit -> dynamicTest(edit.getKey(), () -> checkEveryWay(edit.getValue())));
  }

  private static void checkEveryWay(Consumer<Example> edit) {
    List<Analysis<?>> plain =
        List.of(LOCATION, DEMAND, SOURCES, CONSUMERS, Liveness.ANALYSIS, FEEDS_PLACED);
    List<Analysis<?>> conditional = new ArrayList<>(plain);
    conditional.addAll(List.of(Constants.ANALYSIS, Ranges.ANALYSIS, USES_ONE));
    for (Solver solver : List.of(new Solver(), new Solver().checked().withContext(1))) {
      check(solver, plain, edit);
      assertTrue(check(solver, conditional, edit), "the edit changes no fact");
    }
  }

  /** Returns whether the edit changed any fact. */
  private static boolean check(Solver solver, List<Analysis<?>> analyses, Consumer<Example> edit) {
    Example example = Example.of(PROGRAM);
    Analysis<?>[] all = analyses.toArray(Analysis<?>[]::new);
    Solution solution = solver.solve(example.graph(), all);
    List<String> before = facts(solution, analyses);
    List<String> after = facts(solution.update(() -> edit.accept(example)), analyses);
    assertEquals(facts(solver.solve(example.graph(), all), analyses), after);
    return !before.equals(after);
  }

  private static List<String> facts(Solution solution, List<Analysis<?>> analyses) {
    return analyses.stream()
        .map(analysis -> Example.show(solution, analysis, solution.graph().values()))
        .toList();
  }

  @Test
  void anUpdateVisitsOnlyWhatTheEditAffects() {
    OpGraph graph = new OpGraph();
    Builder main = Builder.function(graph, "main", Builder.TENSOR);
    List<Value> chain = new ArrayList<>(List.of(main.argument(0)));
    for (int i = 1; i <= 1000; i++) {
      chain.add(main.op("t.op", chain.get(i - 1)).on(i % 10 == 0 ? "A" : "").value());
    }
    main.returns();
    Solution solution = new Solver().solve(graph, LOCATION);
    assertEquals(1001, solution.visits());

    solution.update(() -> chain.get(501).owner().setDevice("B"));
    assertEquals("B | A", Example.show(solution, LOCATION, chain.subList(509, 511)));
    assertTrue(solution.visits() > 0 && solution.visits() < 20, solution.visits() + " visits");

    solution.update(() -> chain.get(505).owner().input(0).set(chain.get(500)));
    assertEquals("B | A", Example.show(solution, LOCATION, chain.subList(504, 506)));
    assertTrue(solution.visits() < 30, solution.visits() + " visits");
  }

  @Test
  void aSolutionDescribesTheOldGraphUntilItIsUpdated() {
    Example example = Example.of(PROGRAM);
    Solution solution = new Solver().solve(example.graph(), LOCATION);
    example.op("%seed").setDevice("Z");

    assertEquals("A,B", example.facts(solution, LOCATION, "%end"));
    assertEquals("B,Z", example.facts(solution.update(() -> {}), LOCATION, "%end"));
  }

  @Test
  void anEditThatFailsHalfwayIsCaughtUpWithLater() {
    Example example = Example.of(PROGRAM);
    Solution solution = new Solver().solve(example.graph(), LOCATION);
    Runnable failing =
        () -> {
          example.op("%seed").setDevice("Z");
          example.op("%seed").erase();
        };

    assertThrows(IllegalStateException.class, () -> solution.update(failing));
    assertEquals("B,Z", example.facts(solution.update(() -> {}), LOCATION, "%end"));
  }
}
