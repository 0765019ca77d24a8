package dev.settle.dataflow;

import static dev.settle.dataflow.SolverException.Kind.INTERRUPTED;
import static dev.settle.dataflow.SolverException.Kind.NOT_CONVERGING;
import static dev.settle.dataflow.SolverException.Kind.NOT_MONOTONE;
import static dev.settle.dataflow.SolverException.Kind.TRANSFER_FAILED;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowTable;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class FailureTest {
  /** The numbers in their usual order, with no widening. */
  private static final Lattice<Integer> HEIGHTS =
      new Lattice<>() {
        @Override
        public Integer bottom() {
          return 0;
        }

        @Override
        public Integer top() {
          return Integer.MAX_VALUE;
        }

        @Override
        public Integer join(Integer a, Integer b) {
          return Math.max(a, b);
        }
      };

  private final RuntimeException bug = new IllegalStateException("bug");

  private final Example loop =
      Example.of(
          """
          func.func @main(%go: i1) {
            %start = "t.start"() : () -> i32
            cf.br ^loop(%start : i32)
          ^loop(%i: i32):
            %next = "t.step"(%i) : (i32) -> i32
            cf.cond_br %go, ^loop(%next : i32), ^exit
          ^exit:
            return
          }
          """);

  private static Analysis<Integer> stepping(IntUnaryOperator step) {
    return Analysis.forward(
        "heights", HEIGHTS, (op, i, in) -> op.is("t.step") ? step.applyAsInt(in.get(0)) : 1);
  }

  private int fail() {
    throw bug;
  }

  private String failure(SolverException.Kind kind, Solver solver, Analysis<?>... analyses) {
    SolverException failure =
        assertThrows(SolverException.class, () -> solver.solve(loop.graph(), analyses));
    assertEquals(kind, failure.kind(), failure.toString());
    return String.valueOf(failure.getMessage());
  }

  @Test
  void checkedModeNamesTheOpAndBothFacts() {
    Analysis<Integer> dips = stepping(n -> n == 2 ? 1 : Math.max(2, n));

    assertEquals("2", loop.facts(new Solver().solve(loop.graph(), dips), dips, "%i"));
    assertEquals(
        "heights is not monotone at t.step '%next' at <text>:5:11:"
            + " the inputs [1] gave 2, but the greater inputs [2] gave 1",
        failure(NOT_MONOTONE, new Solver().checked(), dips));
  }

  @Test
  void checkedModeTriesTheLeastAndTheGreatestInputs() {
    Solver checked = new Solver().checked();
    assertTrue(
        failure(NOT_MONOTONE, checked, stepping(n -> n == 0 ? 9 : n)).contains("[0] gave 9"));
    assertTrue(failure(NOT_MONOTONE, checked, stepping(n -> n > 9 ? 0 : n)).endsWith("gave 0"));
  }

  @Test
  void checkedModeCoversLinks() {
    Analysis<Integer> link = stepping(n -> n).along((edge, n, tested) -> n == 0 ? 9 : n);
    assertTrue(failure(NOT_MONOTONE, new Solver().checked(), link).contains("at cf.br"));
  }

  @Test
  void anAnalysisThatDoesNotConvergeShowsTheCycleAndItsGrowingFacts() {
    assertEquals(
        """
        heights does not converge: the fact of %i, an argument of func.func 'main' at <text>:1:1 changed more than 20 times.
        Its last facts:
          18
          19
          20
          21
        The cycle:
          %i, an argument of func.func 'main' at <text>:1:1: 21
          %next, a result of t.step '%next' at <text>:5:11: 21
        Give the lattice a widening, or raise the solver's budget if the facts are finite.""",
        failure(NOT_CONVERGING, new Solver().withBudget(20), stepping(n -> n + 1)));
  }

  @Test
  void theBudgetIsTheNumberOfChangesAllowed() {
    Analysis<Integer> twenty = stepping(n -> Math.min(n + 1, 20));

    assertEquals(
        "20", loop.facts(new Solver().withBudget(20).solve(loop.graph(), twenty), twenty, "%i"));
    failure(NOT_CONVERGING, new Solver().withBudget(19), twenty);
    assertTrue(failure(NOT_CONVERGING, new Solver(), stepping(n -> n + 1)).contains("10000 times"));
    assertThrows(IllegalArgumentException.class, () -> new Solver().withBudget(0));
  }

  @Test
  void theAnalysisThatGrowsIsBlamedAndNotThoseSolvedWithIt() {
    Analysis<Integer> growing = stepping(n -> n + 1).deciding((n, test) -> n > 0);
    Solver solver = new Solver().withBudget(20);

    assertTrue(failure(NOT_CONVERGING, solver, growing, Constants.ANALYSIS).startsWith("heights"));
    assertTrue(failure(NOT_CONVERGING, solver, Constants.ANALYSIS, growing).startsWith("heights"));
  }

  @Test
  void longCyclesAndLongFactsAreCutShort() {
    Op step = loop.op("%next");
    for (int i = 0; i < 20; i++) {
      step.input(0).set(Builder.before(step).op("t.step", step.operand(0)).value(Types.I32));
    }
    Analysis<Integer> wordy =
        stepping(n -> n + 1).printing((graph, n) -> "<" + "x".repeat(1000) + n + ">");
    String message = failure(NOT_CONVERGING, new Solver().withBudget(1), wordy);

    assertTrue(message.contains("\n  and 10 more\n"), message);
    assertTrue(message.contains("\n  <" + "x".repeat(99) + " ... " + "x".repeat(97) + "22>\n"));
  }

  @Test
  void anExceptionSaysWhichOpWasBeingVisited() {
    SolverException failure =
        assertThrows(
            SolverException.class, () -> new Solver().solve(loop.graph(), stepping(n -> fail())));

    assertEquals(
        "heights failed while visiting t.step '%next' at <text>:5:11: " + bug,
        failure.getMessage());
    assertSame(bug, failure.getCause());
  }

  @Test
  void soDoesOneFromAnyOtherFunctionOfTheUsers() {
    Analysis<Integer> fine = stepping(n -> n);
    Solver solver = new Solver();

    assertTrue(failure(TRANSFER_FAILED, solver, fine.boundary(b -> fail())).contains("'main'"));
    assertTrue(failure(TRANSFER_FAILED, solver, fine.along((l, n, t) -> fail())).contains("cf.br"));
    assertTrue(
        failure(TRANSFER_FAILED, solver, fine.deciding((n, test) -> fail() > 0))
            .contains("a branch on %go"));
    assertTrue(
        failure(
                TRANSFER_FAILED,
                solver,
                fine.along((link, n, tested) -> tested.apply(link.target())))
            .contains("has no part in the guard"));
    FlowTable.of(loop.graph()).put("t.step", (op, edges) -> fail());
    assertTrue(failure(TRANSFER_FAILED, solver, fine).startsWith("the flow of t.step failed"));
  }

  @Test
  @SuppressWarnings("NullAway") // The mistake under test.
  void nullIsNoFact() {
    Analysis<Subset<Value>> nothing =
        Analysis.forward("nothing", Lattices.powerset(), (op, result, in) -> null);
    assertTrue(failure(TRANSFER_FAILED, new Solver(), nothing).endsWith("a fact cannot be null"));
  }

  @Test
  void anInterruptStopsALoopSoon() {
    AtomicInteger steps = new AtomicInteger();
    Analysis<Integer> endless =
        stepping(
            n -> {
              if (steps.incrementAndGet() == 500) {
                Thread.currentThread().interrupt();
              }
              return n + 1;
            });
    try {
      failure(INTERRUPTED, new Solver(), endless);
    } finally {
      assertTrue(Thread.interrupted(), "the flag stays set");
    }
    assertTrue(steps.get() < 2000, steps + " steps");
  }

  @Test
  void anInterruptedSolveLeavesTheGraphFitToSolve() {
    Thread.currentThread().interrupt();
    try {
      failure(INTERRUPTED, new Solver(), LOCATION);
    } finally {
      assertTrue(Thread.interrupted(), "the flag stays set");
    }
    assertEquals("1", loop.facts(stepping(n -> n), "%next"));
  }
}
