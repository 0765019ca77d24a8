package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DenseAnalysisTest {
  /** The last op with a tag, or going backward the next. */
  private static final DenseTransfer<Subset<String>> TAG =
      (op, fact, at) -> op.attributes().text("tag").map(Subset::of).orElse(fact);

  private static final DenseAnalysis<Subset<String>> LAST =
      DenseAnalysis.forward("last", Lattices.powerset(), TAG).boundary(op -> Subset.of("?"));
  private static final DenseAnalysis<Subset<String>> NEXT =
      DenseAnalysis.backward("next", Lattices.powerset(), TAG).boundary(op -> Subset.of("?"));

  /** The one cell of memory that {@code t.set} writes and {@code t.get} reads. */
  private static final DenseAnalysis<Subset<Long>> CELL =
      DenseAnalysis.<Subset<Long>>forward("cell", Lattices.powerset(), DenseAnalysisTest::stored)
          .reading(() -> DenseAnalysisTest.NUMBERS);

  private static final Analysis<Subset<Long>> NUMBERS =
      Analysis.<Subset<Long>>forward("numbers", Lattices.powerset(), DenseAnalysisTest::number)
          .reading(CELL)
          .deciding((numbers, test) -> !numbers.isEmpty() && mayPass(numbers, test));

  private static boolean mayPass(Subset<Long> numbers, Guard.Test test) {
    return numbers.contains(test.equals(Guard.isFalse(test.value())) ? 0L : 1L);
  }

  private static Subset<Long> stored(Op op, Subset<Long> before, DenseInputs at) {
    return op.is("t.set") ? at.operand(NUMBERS, 0) : before;
  }

  private static Subset<Long> number(Op op, int result, Inputs<Subset<Long>> in) {
    return op.is("t.get") ? in.before(CELL) : Subset.of(op.attributes().integer("n").orElseThrow());
  }

  /** In a program, {@code [a]} stands for an op with that tag. */
  private static OpGraph read(String program) {
    return MlirReader.read(
        program.replaceAll("\\[(\\w+)]", "\"t.op\"() {tag = \"$1\"} : () -> ()"));
  }

  private static Op op(OpGraph graph, String tagOrName) {
    return graph.ops().stream()
        .filter(op -> op.attributes().text("tag").orElse(op.name()).equals(tagOrName))
        .findFirst()
        .orElseThrow();
  }

  private static void assertAround(Solution solution, String tag, String last, String next) {
    Op op = op(solution.graph(), tag);
    assertEquals(last, solution.before(LAST, op).toString(), "before " + tag);
    assertEquals(next, solution.after(NEXT, op).toString(), "after " + tag);
  }

  private static final String CALLS =
      """
      func.func private @unseen()
      func.func private @nothing() {
        return
      }
      func.func @main(%c: i1) {
        [a]
        call @nothing() : () -> ()
        [b]
        scf.while : () -> () {
          [c]
          scf.condition(%c)
        } do {
          [d]
          scf.yield
        }
        [e]
        call @nothing() : () -> ()
        [f]
        call @unseen() : () -> ()
        [g]
        "t.unknown"() ({
          [h]
          "t.end"() : () -> ()
        }) : () -> ()
        [i]
        return
      }
      """;

  @Test
  void factsFollowRegionsAndCallsBothWays() {
    Solution solution = new Solver().withContext(1).checked().solve(read(CALLS), LAST, NEXT);
    assertAround(solution, "a", "{?}", "{b}");
    assertAround(solution, "b", "{a}", "{c}");
    assertAround(solution, "c", "{b, d}", "{d, e}");
    assertAround(solution, "f", "{e}", "{?, g}");
    assertAround(solution, "g", "{?, f}", "{?, h, i}");
    assertAround(solution, "h", "{?, g, h}", "{?, h, i}");
    assertAround(solution, "i", "{?, g, h}", "{?}");
    assertEquals("{c}", solution.atEntry(LAST, op(solution.graph(), "d").block()).toString());
    assertAround(new Solver().solve(read(CALLS), LAST, NEXT), "b", "{a, e}", "{c}");
  }

  @Test
  void whyNamesEachOriginAndNoneThatWasKilled() {
    Solution solution = new Solver().solve(read(CALLS), LAST);
    List<List<PointStep<Subset<String>>>> chains =
        solution.whyBefore(LAST, op(solution.graph(), "c"), Subset.all());
    assertEquals(
        Set.of(List.of("t.op {b}", "scf.while {b}"), List.of("t.op {d}", "scf.yield {d}")),
        chains.stream()
            .map(chain -> chain.stream().map(it -> it.op().name() + " " + it.fact()).toList())
            .collect(Collectors.toSet()));
  }

  @Test
  void updateFollowsEdits() {
    OpGraph graph = read(CALLS);
    Solution solution = new Solver().withContext(1).solve(graph, LAST, NEXT);
    long whole = solution.visits();
    solution.update(() -> op(graph, "d").removeAttribute("tag"));
    assertAround(solution, "c", "{b, c}", "{c, e}");
    assertTrue(solution.visits() < whole);
    solution.update(() -> op(graph, "b").erase());
    assertAround(solution, "c", "{a, c}", "{c, e}");
  }

  @Test
  void concurrentOpsSeeEachOther() {
    OpGraph graph =
        read(
            """
            func.func private @callee() {
              [b]
              [c]
              return
            }
            func.func @main(%n: index) {
              [a]
              scf.parallel (%i) = (%n) to (%n) step (%n) {
                func.call @callee() : () -> ()
              }
              [d]
              [e]
              return
            }
            """);
    DenseAnalysis<Subset<String>> inOrder = LAST.inOneOrder();
    Solution solution = new Solver().solve(graph, LAST, NEXT, inOrder);
    assertAround(solution, "c", "{a, b, c}", "{b, c, d}");
    assertAround(solution, "e", "{d}", "{?}");
    assertEquals("{b}", solution.before(inOrder, op(graph, "c")).toString());
  }

  @Test
  void aDeciderAndADenseAnalysisReadEachOther() {
    OpGraph graph =
        read(
            """
            func.func @main() {
              %zero = "t.number"() {n = 0} : () -> i1
              "t.set"(%zero) : (i1) -> ()
              %flag = "t.get"() : () -> i1
              scf.if %flag {
                %one = "t.number"() {n = 1} : () -> i1
                "t.set"(%one) : (i1) -> ()
                [a]
              }
              %end = "t.get"() {tag = "end"} : () -> i1
              return
            }
            """);
    Solution solution = new Solver().checked().solve(graph, NUMBERS, LAST);
    assertFalse(solution.isReachable(op(graph, "a")));
    assertEquals(Subset.empty(), solution.after(LAST, op(graph, "a")));
    assertEquals(Subset.of(0L), solution.get(NUMBERS, op(graph, "end").result(0)));

    solution.update(() -> op(graph, "t.number").setAttribute("n", Attribute.of(1, Types.I64)));
    assertEquals(Subset.of(1L), solution.get(NUMBERS, op(graph, "end").result(0)));
    assertEquals("{a}", solution.before(LAST, op(graph, "end")).toString());
  }

  @Test
  void checkedModeStopsAtATransferThatIsNotMonotone() {
    DenseAnalysis<Boolean> wrong =
        DenseAnalysis.forward("wrong", Lattices.ANY, (op, in, at) -> !in);
    SolverException failure =
        assertThrows(SolverException.class, () -> new Solver().checked().solve(read(CALLS), wrong));
    assertEquals(SolverException.Kind.NOT_MONOTONE, failure.kind());
  }
}
