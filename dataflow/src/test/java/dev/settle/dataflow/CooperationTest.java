package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import org.junit.jupiter.api.Test;

class CooperationTest {
  private static final Transfer<Boolean> HAS_CONSTANT_OPERAND =
      (op, result, in) -> in.size() > 0 && in.operand(Constants.ANALYSIS, 0).value().isPresent();

  private final Example example =
      Example.of(
          """
          func.func @main(%x: i32) -> (i32, i32) {
            %yes = arith.constant true
            %one = arith.constant 1 : i32
            %of_one = "t.op"(%one) : (i32) -> i32
            %of_x = "t.op"(%x) : (i32) -> i32
            %chosen = scf.if %yes -> i32 {
              %near = "t.op"() {device = "A"} : () -> i32
              scf.yield %near : i32
            } else {
              %far = "t.op"() {device = "B"} : () -> i32
              scf.yield %far : i32
            }
            return %chosen, %of_x : i32, i32
          }
          """);

  @Test
  void theSolverLoadsWhatAnAnalysisReads() {
    Analysis<Boolean> reader =
        Analysis.forward("reader", Lattices.ANY, HAS_CONSTANT_OPERAND).reading(Constants.ANALYSIS);
    Solution solution = new Solver().solve(example.graph(), reader);

    assertEquals("true | false", example.facts(solution, reader, "%of_one", "%of_x"));
    assertEquals("1 : i32", example.facts(solution, Constants.ANALYSIS, "%one"));
  }

  @Test
  void aForwardAnalysisReadsTheResultsOfABackwardOne() {
    Analysis<Boolean> unused =
        Analysis.<Boolean>forward(
                "unused", Lattices.ANY, (op, result, in) -> !in.result(Liveness.ANALYSIS, result))
            .reading(Liveness.ANALYSIS);

    assertEquals("true | false", example.facts(unused, "%of_one", "%of_x"));
  }

  @Test
  void readingWithoutSayingSoIsAnErrorAndNotAnEmptyAnswer() {
    Analysis<Boolean> reader = Analysis.forward("reader", Lattices.ANY, HAS_CONSTANT_OPERAND);
    SolverException failure =
        assertThrows(
            SolverException.class,
            () -> new Solver().solve(example.graph(), Constants.ANALYSIS, reader));

    assertTrue(failure.toString().endsWith("declare that it reads constants, with reading()"));
  }

  @Test
  void aDeciderPrunesBranchesForAllThatAreSolvedWithIt() {
    assertEquals("A,B", example.facts(LOCATION, "%chosen"));
    for (Analysis<?> decider : new Analysis<?>[] {Constants.ANALYSIS, Ranges.ANALYSIS}) {
      Solution solution = new Solver().solve(example.graph(), LOCATION, decider);
      assertEquals("A | dead", example.facts(solution, LOCATION, "%chosen", "%far"));
    }
  }

  @Test
  void aDeciderMayRestOnAnotherAnalysis() {
    Analysis<Boolean> placed =
        Analysis.forward("placed", Lattices.ANY, (op, result, in) -> op.device().isPresent());
    Analysis<Boolean> decider =
        Analysis.<Boolean>forward(
                "decider", Lattices.ANY, (op, i, in) -> in.size() == 0 || in.operand(placed, 0))
            .reading(placed)
            .deciding((reached, test) -> reached && test.passes(0));

    assertEquals("dead | true | false", example.facts(decider, "%near", "%far", "%of_one"));
  }

  @Test
  void unreachedIsNotUnknown() {
    Solution solution = new Solver().solve(example.graph(), Constants.ANALYSIS);

    assertEquals(Flat.top(), solution.get(Constants.ANALYSIS, example.value("%near")));
    assertEquals(Flat.bottom(), solution.get(Constants.ANALYSIS, example.value("%far")));
    assertTrue(solution.isReachable(example.op("%near")));
    assertFalse(solution.isReachable(example.op("%far")));
  }

  @Test
  void aDeadLiteralHasBottomButStillSpellsAConstant() {
    Value dead = Builder.before(example.op("%far")).constant(5, Types.I32);
    Solution solution = new Solver().solve(example.graph(), Constants.ANALYSIS);

    assertEquals(Flat.bottom(), solution.get(Constants.ANALYSIS, dead));
    assertEquals("Optional[5 : i32]", Constants.of(solution, dead).toString());
    assertTrue(Constants.of(solution, example.value("%far")).isEmpty());
  }

  @Test
  void onlyForwardAnalysesHaveAPartInDeciding() {
    assertThrows(
        IllegalArgumentException.class, () -> Liveness.ANALYSIS.deciding((fact, test) -> fact));
    Analysis<?> readsBackward = Constants.ANALYSIS.reading(Liveness.ANALYSIS);
    assertThrows(
        IllegalArgumentException.class, () -> new Solver().solve(example.graph(), readsBackward));
  }

  @Test
  void aDeciderCannotReadResultsThatMayNotBeSolvedYet() {
    Analysis<Boolean> decider =
        Analysis.<Boolean>forward(
                "decider", Lattices.ANY, (op, i, in) -> in.result(LOCATION, i).isEmpty())
            .reading(LOCATION)
            .deciding((fact, test) -> fact);

    assertThrows(SolverException.class, () -> new Solver().solve(example.graph(), decider));
  }

  @Test
  void askingAboutWhatWasNotSolvedIsAnError() {
    Solution solution = new Solver().solve(example.graph(), LOCATION);
    Value old = example.value("%one");
    Value added = Builder.before(old.owner()).constant(2, Types.I32);
    Op foreign = Example.of("%a = \"t.op\"() : () -> i32").op("%a");

    assertThrows(IllegalArgumentException.class, () -> solution.get(Constants.ANALYSIS, old));
    assertThrows(IllegalArgumentException.class, () -> solution.get(LOCATION, added));
    assertThrows(IllegalArgumentException.class, () -> solution.get(LOCATION, foreign.result(0)));
    assertThrows(IllegalArgumentException.class, () -> solution.isReachable(added.owner()));
    assertThrows(IllegalArgumentException.class, () -> solution.isReachable(foreign));
  }
}
