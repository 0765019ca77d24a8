package dev.settle.dataflow;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.lattice.Lattices;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a solve with control dependence is explained, updated, checked and kept apart by context. */
class ControlDependenceTest {
  static final Analysis<Boolean> EXPLICIT =
      Analysis.forward("taint", Lattices.ANY, (op, i, in) -> op.is("t.secret") || in.joined())
          .boundary(unseen -> false);
  static final Analysis<Boolean> TAINT = EXPLICIT.withControlDependence();

  private static final String CALLS =
      """
      func.func private @pick(%c: i1) -> i32 {
        cf.cond_br %c, ^a, ^b
      ^a:
        %x = "t.note"() : () -> i32
        return %x : i32
      ^b:
        %y = arith.constant 1 : i32
        return %y : i32
      }
      func.func private @log() -> i32 {
        %logged = "t.note"() : () -> i32
        return %logged : i32
      }
      func.func private @relay(%c2: i1) -> i32 {
        %relayed = call @pick(%c2) : (i1) -> i32
        return %relayed : i32
      }
      func.func @main(%open: i1) {
        %secret = "t.secret"() : () -> i1
        %on = arith.constant true
        %hidden = call @relay(%secret) : (i1) -> i32
        %shown = call @relay(%open) : (i1) -> i32
        scf.if %on {
          scf.if %secret {
            %under = func.call @log() : () -> i32
          }
        }
        %after = call @log() : () -> i32
        return
      }
      """;

  private static final Analysis<Boolean> NOTES =
      Analysis.forward(
              "notes",
              Lattices.ANY,
              (op, i, in) -> op.is("t.secret") || in.joined() || (op.is("t.note") && in.control()))
          .boundary(unseen -> false)
          .withControlDependence()
          .distributive();

  private final Example calls = Example.of(CALLS);

  private static String steps(Chain<?> chain) {
    return chain.steps().stream()
        .map(it -> it.op().name() + " " + it.value())
        .collect(joining(", "));
  }

  @Test
  void anAnalysisThatDoesNotAskIsLeftAsItWas() {
    Solution both = new Solver().solve(calls.graph(), EXPLICIT, TAINT);
    assertEquals("false", calls.facts(both, EXPLICIT, "%hidden"));
    assertEquals("true", calls.facts(both, TAINT, "%hidden"));
    assertThrows(IllegalStateException.class, () -> both.control(EXPLICIT, calls.op("%x")));
  }

  @Test
  void aBackwardAnalysisIsRefused() {
    Analysis<Boolean> backward = Analysis.backward("b", Lattices.ANY, (op, i, in) -> in.joined());
    assertThrows(IllegalArgumentException.class, backward::withControlDependence);
  }

  @Test
  void contextKeepsTheControlOfCallersApart() {
    String[] names = {"%hidden", "%shown", "%under", "%after"};
    assertEquals("true | true | true | true", calls.facts(NOTES, names));
    for (Solver solver : List.of(new Solver().withContext(2), new Solver().withAllContexts())) {
      Solution apart = solver.checked().solve(calls.graph(), NOTES);
      assertEquals("true | false | true | false", calls.facts(apart, NOTES, names));
      assertTrue(apart.control(NOTES, calls.op("%logged")));
      assertFalse(apart.control(NOTES, calls.op("%after")));
      assertTrue(steps(apart.why(NOTES, calls.value("%hidden")).get(0)).contains("cf.cond_br"));
      assertEquals("t.secret %secret", steps(apart.whyControl(NOTES, calls.op("%logged")).get(0)));
    }
  }

  @Test
  void aChainPassesThroughTheCondition() {
    Solution solution = new Solver().solve(calls.graph(), TAINT, NOTES);
    assertEquals(
        "t.secret %secret, func.call %c2, func.call %c, cf.cond_br %relayed, func.return %hidden",
        steps(solution.why(TAINT, calls.value("%hidden")).get(0)));
    assertEquals(
        "t.secret %secret, scf.if %logged, t.note %logged",
        steps(solution.why(NOTES, calls.value("%logged")).get(0)));
  }

  @Test
  void aDeadCallControlsNothingUntilAnEditRevivesIt() {
    Solution solution = new Solver().solve(calls.graph(), NOTES, Constants.ANALYSIS);
    Op on = calls.op("%on");
    assertEquals("true | true", calls.facts(solution, NOTES, "%under", "%after"));
    solution.update(() -> on.setAttribute("value", Attribute.of(0, Types.I1)));
    assertEquals("dead | false", calls.facts(solution, NOTES, "%under", "%after"));
    assertFalse(solution.control(NOTES, calls.op("%under")));
    solution.update(() -> on.setAttribute("value", Attribute.of(1, Types.I1)));
    assertEquals("true | true", calls.facts(solution, NOTES, "%under", "%after"));
  }

  @Test
  void anUpdateSeesAnOpLeaveItsBranch() {
    Solution solution = new Solver().solve(calls.graph(), NOTES);
    solution.update(() -> calls.op("%under").moveBefore(calls.op("%after")));
    assertEquals("false | false", calls.facts(solution, NOTES, "%logged", "%after"));
  }

  @Test
  void anUpdateAsksAnEditedBranchAgain() {
    Example loop =
        Example.of(
            """
            func.func @f(%n: index, %m: index) {
              %last = scf.for %i = %n to %m step %n iter_args(%a = %n) -> index {
                scf.yield %m : index
              }
              return
            }
            """);
    Analysis<Boolean> placed = EXPLICIT.withControlDependence((op, c) -> op.device().isPresent());
    Solution solution = new Solver().solve(loop.graph(), placed);
    assertFalse(solution.get(placed, loop.value("%last")));
    solution.update(() -> loop.op("%last").setDevice("/gpu:0"));
    assertTrue(solution.get(placed, loop.value("%last")));
  }

  @Test
  void checkedModeFindsADecisionThatIsNotMonotone() {
    Analysis<Boolean> wrong = EXPLICIT.withControlDependence((branch, conditions) -> !conditions);
    SolverException failure = assertThrows(SolverException.class, () -> calls.facts(wrong));
    assertEquals(SolverException.Kind.NOT_MONOTONE, failure.kind());
  }

  @Test
  void itWorksBesideReachabilityAndWithOnlyAt() {
    Analysis<Boolean> deciding = TAINT.reading(Constants.ANALYSIS).deciding((fact, test) -> true);
    assertEquals("true | false", calls.facts(deciding, "%hidden", "%x"));
    assertEquals(
        "true | false", calls.facts(TAINT.onlyAt(op -> op.is("t.secret")), "%hidden", "%x"));
  }

  /** Each of the branches decides each later join, which is quadratic if it is listed. */
  @Test
  void aLadderCostsLittleMoreThanItsSize() {
    int rungs = 4000;
    StringBuilder text = new StringBuilder("func.func @f(%c: i1, %v: i32, %w: i32) {\n");
    text.append("%s = \"t.secret\"() : () -> i1\ncf.cond_br %s, ^l0, ^r0(%v : i32)\n");
    for (int i = 0; i < rungs; i++) {
      text.append("^l%d: cf.cond_br %%c, ^l%d, ^r%d(%%v : i32)\n".formatted(i, i + 1, i + 1));
      text.append("^r%d(%%a%d: i32): cf.br ^r%d(%%w : i32)\n".formatted(i, i, i + 1));
    }
    text.append("^l%d: return\n^r%d(%%last: i32): return\n}".formatted(rungs, rungs));
    Example ladder = Example.of(text.toString());
    Solution solution = new Solver().solve(ladder.graph(), TAINT);
    assertEquals("false | true", ladder.facts(solution, TAINT, "%a0", "%last"));
    assertTrue(solution.visits() < 20L * rungs, "visits: " + solution.visits());
  }
}
