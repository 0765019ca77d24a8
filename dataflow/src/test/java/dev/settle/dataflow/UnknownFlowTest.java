package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.dataflow.analyses.DeviceAnalyses.SOURCES;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** No fact is lost at an op whose flow is unknown, even if the analysis's boundary is bottom. */
class UnknownFlowTest {
  private static final Analysis<Boolean> TAINT =
      Analysis.<Boolean>forward(
              "taint", Lattices.ANY, (op, result, in) -> op.is("web.input") || in.joined())
          .boundary(unseen -> false);

  @Test
  void aFunctionAlsoReturnsThroughAnUnknownTerminator() {
    Example example =
        Example.of(
            """
            func.func private @pick(%c: i1) -> i32 {
              %one = arith.constant 1 : i32
              %two = arith.constant 2 : i32
              cf.cond_br %c, ^a, ^b
            ^a:
              return %one : i32
            ^b:
              "other.return"(%two) : (i32) -> ()
            }
            func.func @main(%which: i1) -> i32 {
              %r = call @pick(%which) : (i1) -> i32
              return %r : i32
            }
            """);

    assertEquals("-", example.facts(Constants.ANALYSIS, "%r"));
  }

  @Test
  void aFunctionWhoseOnlyTerminatorIsUnknownReturns() {
    Example example =
        Example.of(
            """
            func.func private @read() -> i32 {
              %raw = "web.input"() : () -> i32
              "other.return"(%raw) : (i32) -> ()
            }
            func.func @main() -> i32 {
              %r = call @read() : () -> i32
              %s = arith.addi %r, %r : i32
              return %s : i32
            }
            """);
    Solution solution = new Solver().solve(example.graph(), TAINT, Constants.ANALYSIS);

    assertEquals("true | true", example.facts(solution, TAINT, "%r", "%s"));
    assertEquals(Set.of("other.return"), solution.opsOfUnknownFlow());
  }

  @Test
  void factsCrossUnknownRegionsAndSuccessorsInBothDirections() {
    Example example =
        Example.of(
            """
            func.func @main(%i: i32) {
              %x = "web.input"() {device = "A"} : () -> f32
              %case = "other.case"(%i) ({ "other.yield"(%x) : (f32) -> () }) : (i32) -> f32
              "other.br"(%case)[^next] : (f32) -> ()
            ^next(%passed: f32):
              "t.op"(%passed) {device = "B"} : (f32) -> ()
              return
            }
            """);

    assertEquals("A | A", example.facts(LOCATION, "%case", "%passed"));
    assertEquals("A | A", example.facts(SOURCES, "%case", "%passed"));
    assertEquals("true | true", example.facts(TAINT, "%case", "%passed"));
    assertEquals("B | B", example.facts(DEMAND, "%x", "%case"));

    Solution solution = new Solver().solve(example.graph(), TAINT);
    assertEquals(List.of("other.br", "other.case"), List.copyOf(solution.opsOfUnknownFlow()));
    assertEquals(
        List.of("%x", "%case", "%passed"),
        solution.why(TAINT, example.value("%passed")).get(0).steps().stream()
            .map(step -> step.value().toString())
            .toList());
  }

  @Test
  void factsCrossTheFunctionsAndCallsOfAnUnknownDialect() {
    Example example =
        Example.of(
            """
            "other.func"() ({
            ^entry(%argument: i32):
              %own = "web.input"() : () -> i32
              "other.return"(%own) : (i32) -> ()
            }) {sym_name = "callee"} : () -> ()
            "other.func"() ({
              %clean = "t.op"() : () -> i32
              %result = "other.call"(%clean) {callee = @callee} : (i32) -> i32
              "other.return"() : () -> ()
            }) {sym_name = "caller"} : () -> ()
            """);

    assertEquals("true | false", example.facts(TAINT, "%result", "%clean"));
  }

  @Test
  void anIndirectCallReachesTheFunctionsWhoseAddressIsTaken() {
    Example example =
        Example.of(
            """
            func.func private @callee(%argument: i32) {
              return
            }
            func.func @main() {
              %raw = "web.input"() : () -> i32
              %f = "func.constant"() {value = @callee} : () -> ((i32) -> ())
              "func.call_indirect"(%f, %raw) : ((i32) -> (), i32) -> ()
              return
            }
            """);

    assertEquals("true", example.facts(TAINT, "%argument"));
  }

  @Test
  void anUnknownOpMayCallAFunctionThatItGetsAsAValue() {
    Example example =
        Example.of(
            """
            func.func private @callee(%argument: i32) {
              return
            }
            func.func private @apply(%function: (i32) -> ()) {
              %raw = "web.input"() : () -> i32
              "other.apply"(%function, %raw) : ((i32) -> (), i32) -> ()
              return
            }
            func.func @main() {
              %f = func.constant @callee : (i32) -> ()
              call @apply(%f) : ((i32) -> ()) -> ()
              return
            }
            """);

    assertEquals("true", example.facts(TAINT, "%argument"));
  }

  @Test
  void anUnknownOpMayTakeTheAddressOfAFunction() {
    Example example =
        Example.of(
            """
            func.func private @pointed(%reached: i32) {
              return
            }
            func.func private @named(%spared: i32) {
              return
            }
            func.func @main(%clean: i32) {
              %raw = "web.input"() : () -> i32
              %pointer = "other.address"() {of = @pointed} : () -> !other.pointer
              "other.call"(%pointer, %raw) : (!other.pointer, i32) -> ()
              "other.call"(%clean) {callee = @named} : (i32) -> ()
              return
            }
            """);

    assertEquals("true", example.facts(TAINT, "%reached"));
    assertEquals("false", example.facts(TAINT, "%spared"));
  }

  private static final String LOOP =
      """
      func.func @main(%low: index) {
        %high = "web.input"() : () -> index
        scf.for %i = %low to %high step %low {
        }
        return
      }
      """;

  @Test
  void aTransferFunctionIsNeverAskedForAnInductionVariable() {
    Analysis<Boolean> byType =
        Analysis.<Boolean>forward(
                "by type", Lattices.ANY, (op, result, in) -> op.result(result).type() != null)
            .boundary(unseen -> false);

    assertEquals("true", Example.of(LOOP).facts(byType, "%i"), "from the loop's bound");
  }

  @Test
  void anAnalysisCanGiveAnInductionVariableItsFact() {
    Analysis<Boolean> trustsCounters = TAINT.regionArguments((loop, argument, in) -> false);

    assertEquals("false", Example.of(LOOP).facts(trustsCounters, "%i"));
  }
}
