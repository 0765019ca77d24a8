package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Shapes;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Analyses that run both ways, and analyses that read each other. */
class TwoWayTest {
  /** Whether a value is connected to an op that is marked. */
  private static final Analysis<Boolean> LINKED =
      Analysis.twoWay("linked", Lattices.ANY, TwoWayTest::spread, TwoWayTest::spread)
          .boundary(unseen -> false);

  // The same as two analyses, each of which turns round where the other ends.
  private static final Analysis<Boolean> DOWN =
      Analysis.forward("down", Lattices.ANY, TwoWayTest::down)
          .boundary(unseen -> false)
          .reading(() -> TwoWayTest.UP);
  private static final Analysis<Boolean> UP =
      Analysis.backward("up", Lattices.ANY, TwoWayTest::up).boundary(unseen -> false).reading(DOWN);

  private static Boolean spread(Op op, int output, Inputs<Boolean> in) {
    return in.joined() || op.attributes().has("mark");
  }

  private static Boolean down(Op op, int result, Inputs<Boolean> in) {
    return spread(op, result, in) || in.result(UP, result);
  }

  private static Boolean up(Op op, int operand, Inputs<Boolean> in) {
    return in.joined() || in.operand(DOWN, operand) || (op.resultCount() > 0 && in.result(DOWN, 0));
  }

  private static final String ZIGZAG =
      """
      func.func private @copy(%in: i32) -> i32 {
        return %in : i32
      }
      func.func @main() {
        %a = "x.make"() {mark} : () -> i32
        %b = "x.make"() : () -> i32
        %c = "x.make"() : () -> i32
        %apart = "x.make"() : () -> i32
        %copied = call @copy(%b) : (i32) -> i32
        %ab = "x.mix"(%a, %copied) : (i32, i32) -> i32
        %bc = "x.mix"(%b, %c) : (i32, i32) -> i32
        %other = call @copy(%apart) : (i32) -> i32
        %never = arith.constant false
        %unused = "x.make"() : () -> i32
        scf.if %never {
          %dead = "x.mix"(%a, %unused) : (i32, i32) -> i32
        }
        return
      }
      """;

  private static final String[] NAMES = {"%b", "%c", "%bc", "%other", "%unused"};

  private final Example example = Example.of(ZIGZAG);

  @Test
  void factsTurnRoundAsOftenAsTheyMust() {
    for (Analysis<Boolean> analysis : List.of(LINKED, DOWN)) {
      assertEquals("true | true | true | true | true", example.facts(analysis, NAMES));
    }
  }

  @Test
  void contextKeepsCallersApartAndDeadCodeSaysNothing() {
    for (Analysis<Boolean> analysis : List.of(LINKED, DOWN)) {
      Solution solution =
          new Solver().withContext(1).solve(example.graph(), analysis, Constants.ANALYSIS);
      assertEquals("true | true | true | false | false", example.facts(solution, analysis, NAMES));
    }
  }

  @Test
  void whyFollowsAFactBothWays() {
    Solution solution = new Solver().solve(example.graph(), LINKED);
    List<Chain<Boolean>> chains = solution.why(LINKED, example.value("%c"));
    assertEquals(1, chains.size());
    assertEquals(
        "[%a, %ab, %copied, %in, %b, %bc, %c]",
        chains.get(0).steps().stream().map(Step::value).toList().toString());
  }

  @Test
  void whyWorksForATwoWayAnalysisThatReadsADenseOne() {
    DenseAnalysis<Boolean> reached =
        DenseAnalysis.forward("reached", Lattices.ANY, (op, before, at) -> true);
    Analysis<Boolean> reader =
        Analysis.twoWay(
                "reader",
                Lattices.ANY,
                (op, i, in) -> in.after(reached) && spread(op, i, in),
                TwoWayTest::spread)
            .boundary(unseen -> false)
            .reading(reached);
    Solution solution = new Solver().solve(example.graph(), reader);
    assertEquals(example.op("%a"), solution.why(reader, example.value("%c")).get(0).origin().op());
  }

  @Test
  void anUpdateEqualsAFreshSolve() {
    for (Solver solver : List.of(new Solver(), new Solver().withContext(1))) {
      Example edited = Example.of(ZIGZAG);
      Solution solution = solver.solve(edited.graph(), LINKED, DOWN, Constants.ANALYSIS);
      List<Runnable> edits =
          List.of(
              () -> edited.op("%a").removeAttribute("mark"),
              () -> edited.op("%c").setAttribute("mark", Attribute.Unit.PRESENT),
              () -> edited.op("%never").setAttribute("value", new Attribute.Bool(true)),
              () -> edited.op("%bc").input(1).set(edited.value("%unused")),
              () -> edited.op("%unused").setAttribute("mark", Attribute.Unit.PRESENT),
              () -> edited.op("%bc").erase());
      for (Runnable edit : edits) {
        solution.update(edit);
        Solution fresh = solver.solve(edited.graph(), LINKED, DOWN, Constants.ANALYSIS);
        List<Value> values = edited.graph().values();
        for (Analysis<Boolean> analysis : List.of(LINKED, DOWN, UP)) {
          assertEquals(
              Example.show(fresh, analysis, values), Example.show(solution, analysis, values));
        }
      }
    }
  }

  @Test
  void checkedModeStopsAtABackwardFunctionThatIsNotMonotone() {
    Analysis<Boolean> broken =
        Analysis.twoWay("broken", Lattices.ANY, TwoWayTest::spread, (op, i, in) -> !in.operand(0));
    SolverException failure = assertThrows(SolverException.class, () -> example.facts(broken));
    assertEquals(SolverException.Kind.NOT_MONOTONE, failure.kind());
  }

  private static final Analysis<Boolean> CONTRARY =
      Analysis.<Boolean>forward(
              "contrary", Lattices.ANY, (op, i, in) -> !in.result(TwoWayTest.CONTRARY, i))
          .reading(() -> TwoWayTest.CONTRARY);

  @Test
  void checkedModeStopsAtAReadThatIsNotMonotone() {
    SolverException failure = assertThrows(SolverException.class, () -> example.facts(CONTRARY));
    assertTrue(failure.getMessage().contains("not monotone in the facts of contrary"));
  }

  private static Analysis<Boolean> endless() {
    return LINKED.reading(TwoWayTest::endless);
  }

  @Test
  void aSupplierThatMakesNewAnalysesIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> example.facts(endless()));
  }

  @Test
  void aFactCrossesAWideOpAndALongChainInLinearVisits() {
    int length = 20_000;
    StringBuilder text = new StringBuilder("func.func @main(%v0: i32) {\n");
    for (int i = 1; i < length; i++) {
      text.append("%%v%d = \"x.op\"(%%v%d) : (i32) -> i32\n".formatted(i, i - 1));
    }
    List<Integer> last = IntStream.range(length - 100, length).boxed().toList();
    text.append(
        "\"x.use\"(%s) {mark} : (%s) -> ()\nreturn\n}"
            .formatted(
                last.stream().map(i -> "%v" + i).collect(Collectors.joining(", ")),
                last.stream().map(i -> "i32").collect(Collectors.joining(", "))));
    Example chain = Example.of(text.toString());
    Solution solution = new Solver().solve(chain.graph(), LINKED);
    assertTrue(solution.get(LINKED, chain.value("%v0")));
    assertTrue(solution.visits() < 10L * length, solution.visits() + " visits");
  }

  private static final String SHAPES =
      """
      !v = tensor<?xf32>
      func.func private @twice(%in: !v) -> !v {
        %sum = arith.addf %in, %in : !v
        return %sum : !v
      }
      func.func @main(%x: !v, %y: !v) {
        %a = call @twice(%x) : (!v) -> !v
        %b = call @twice(%y) : (!v) -> !v
        %four = tensor.cast %a : !v to tensor<4xf32>
        %five = tensor.cast %b : !v to tensor<5xf32>
        %exp = math.exp %a : !v
        return
      }
      """;

  @Test
  void aValueInSeveralContextsHasOnlyTheShapeThatAllAgreeOn() {
    Example shapes =
        Example.of(
            """
            !m = tensor<?x?xf32>
            func.func private @negate(%in: !m) {
              %out = arith.negf %in : !m
              return
            }
            func.func @main(%known: tensor<4x8xf32>, %half: tensor<?x8xf32>, %dead: !m) {
              %a = tensor.cast %known : tensor<4x8xf32> to !m
              %b = tensor.cast %half : tensor<?x8xf32> to !m
              call @negate(%a) : (!m) -> ()
              call @negate(%b) : (!m) -> ()
              %never = arith.constant false
              scf.if %never {
                func.call @negate(%dead) : (!m) -> ()
              }
              return
            }
            """);
    Solution solution =
        new Solver().withContext(1).solve(shapes.graph(), Shapes.ANALYSIS, Constants.ANALYSIS);
    assertEquals("?x8 | ?x8", shapes.facts(solution, Shapes.ANALYSIS, "%in", "%out"));
    assertEquals(
        solution.get(Shapes.ANALYSIS, shapes.value("%in")),
        solution.get(Shapes.ANALYSIS, shapes.op("%out").input(0)));
  }

  @Test
  void shapesHaveContextReasonsAndUpdates() {
    Example shapes = Example.of(SHAPES);
    assertEquals("? | ? | ? | 4", shapes.facts(Shapes.ANALYSIS, "%x", "%y", "%sum", "%exp"));
    Solution solution = new Solver().withContext(1).solve(shapes.graph(), Shapes.ANALYSIS);
    assertEquals(
        "4 | 5 | ? | 4", shapes.facts(solution, Shapes.ANALYSIS, "%x", "%y", "%sum", "%exp"));

    assertEquals(
        "[[%a, %sum, %in, %x]]",
        solution.why(Shapes.ANALYSIS, shapes.value("%x")).stream()
            .map(chain -> chain.steps().stream().map(Step::value).toList())
            .toList()
            .toString());

    solution.update(() -> shapes.value("%four").setType(Type.tensor(Types.F32, 5)));
    assertEquals(
        "5 | 5 | 5 | 5", shapes.facts(solution, Shapes.ANALYSIS, "%x", "%y", "%sum", "%exp"));
  }
}
