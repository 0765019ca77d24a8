package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Example;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts to a billion in each way that a loop can be written. */
class RangesTest {
  private static final String BEFORE_LAST = "[0, 999999999]";
  private static final String UP_TO_LAST = "[0, 1000000000]";
  private static final String LAST = "[1000000000, 1000000000]";

  private static Example program(String type, String loop) {
    String text =
        """
        func.func @main() {
          %zero = arith.constant 0 : T
          %one = arith.constant 1 : T
          %limit = arith.constant 1000000000 : T
        """;
    return Example.of((text + loop + "  return\n}").replace("T", type));
  }

  private static String facts(Example example, String... names) {
    Solution solution = new Solver().checked().solve(example.graph(), Ranges.ANALYSIS);
    assertTrue(solution.visits() <= 80, solution.visits() + " visits");
    return example.facts(solution, Ranges.ANALYSIS, names);
  }

  @ParameterizedTest
  @ValueSource(strings = {"i32", "i64"})
  void scfFor(String type) {
    Example loop = program(type, "scf.for %i = %zero to %limit step %one : T {}\n");
    assertEquals(BEFORE_LAST, facts(loop, "%i"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"i32", "i64", "index"})
  void scfWhile(String type) {
    Example loop =
        program(
            type,
            """
            %end = scf.while (%i = %zero) : (T) -> T {
              %more = arith.cmpi slt, %i, %limit : T
              scf.condition(%more) %i : T
            } do {
            ^body(%j: T):
              %next = arith.addi %j, %one : T
              scf.yield %next : T
            }
            """);
    assertEquals(
        String.join(" | ", UP_TO_LAST, BEFORE_LAST, LAST), facts(loop, "%i", "%j", "%end"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"i32", "i64", "index"})
  void aLoopThatStepsBeforeItTests(String type) {
    Example loop =
        program(
            type,
            """
            %end = scf.while (%i = %zero) : (T) -> T {
              %next = arith.addi %i, %one : T
              %more = arith.cmpi ult, %next, %limit : T
              scf.condition(%more) %next : T
            } do {
            ^body(%j: T):
              scf.yield %j : T
            }
            """);
    assertEquals(BEFORE_LAST + " | " + LAST, facts(loop, "%i", "%end"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"i32", "i64", "index"})
  void blocksThatPassTheCounterOn(String type) {
    Example loop =
        program(
            type,
            """
              cf.br ^head(%zero : T)
            ^head(%i: T):
              %more = arith.cmpi slt, %i, %limit : T
              cf.cond_br %more, ^body(%i : T), ^exit(%i : T)
            ^body(%j: T):
              %next = arith.addi %j, %one : T
              cf.br ^head(%next : T)
            ^exit(%end: T):
            """);
    assertEquals(
        String.join(" | ", UP_TO_LAST, BEFORE_LAST, LAST), facts(loop, "%i", "%j", "%end"));
  }

  private static final String LOWERED_LOOP =
      """
        %go = "t.op"() : () -> i1
        cf.br ^head(%zero : T)
      ^head(%i: T):
        %more = arith.cmpi slt, %i, %limit : T
        cf.cond_br %more, ^body, ^exit
      ^body:
        cf.cond_br %go, ^detour, ^latch
      ^detour:
        cf.br ^latch
      ^latch:
        %next = arith.addi %i, %one : T
        cf.br ^head(%next : T)
      ^exit:
        cf.br ^done(%i : T)
      ^done(%end: T):
      """;

  @ParameterizedTest
  @ValueSource(strings = {"i32", "i64", "index"})
  void blocksThatUseTheHeadersCounter(String type) {
    assertEquals(UP_TO_LAST + " | " + LAST, facts(program(type, LOWERED_LOOP), "%i", "%end"));
  }

  private static Example counting(String start, String step, String test) {
    String loop =
        """
        %any = "test.flag"() : () -> i1
        %end = scf.while (%i = $start) : (T) -> T {
          $test
          scf.condition(%more) %i : T
        } do {
        ^body(%j: T):
          %next = arith.$step %j, %one : T
          scf.yield %next : T
        }
        """;
    return program(
        "i32", loop.replace("$start", start).replace("$step", step).replace("$test", test));
  }

  @Test
  void aCounterThatRunsUntilItEqualsItsLimit() {
    Example up = counting("%zero", "addi", "%more = arith.cmpi ne, %i, %limit : T");
    assertEquals(UP_TO_LAST + " | " + BEFORE_LAST, facts(up, "%i", "%j"));

    Example down = counting("%limit", "subi", "%more = arith.cmpi ne, %zero, %i : T");
    assertEquals(UP_TO_LAST + " | [0, 0]", facts(down, "%i", "%end"));
  }

  @Test
  void aCounterThatRunsAwayFromItsLimitWrapsAround() {
    Example loop = counting("%zero", "subi", "%more = arith.cmpi ne, %i, %limit : T");
    Solution solution = new Solver().solve(loop.graph(), Ranges.ANALYSIS);
    assertEquals("[-2147483648, 2147483647]", loop.facts(solution, Ranges.ANALYSIS, "%i"));
  }

  @Test
  void aCounterWhoseLoopMayAlsoEndEarly() {
    String test = "%below = arith.cmpi slt, %i, %limit : T\n%more = arith.andi %any, %below : i1";
    assertEquals(
        UP_TO_LAST + " | " + BEFORE_LAST, facts(counting("%zero", "addi", test), "%i", "%j"));
  }

  @Test
  void aCounterThatAnInnerLoopComputes() {
    Example loops =
        program(
            "i32",
            """
            %end = scf.while (%i = %zero) : (T) -> T {
              %more = arith.cmpi slt, %i, %limit : T
              scf.condition(%more) %i : T
            } do {
            ^outer(%j: T):
              %copy = scf.while (%a = %zero) : (T) -> T {
                %behind = arith.cmpi slt, %a, %j : T
                scf.condition(%behind) %a : T
              } do {
              ^inner(%b: T):
                %c = arith.addi %b, %one : T
                scf.yield %c : T
              }
              %next = arith.addi %copy, %one : T
              scf.yield %next : T
            }
            """);
    Solution solution = new Solver().solve(loops.graph(), Ranges.ANALYSIS);
    assertEquals(UP_TO_LAST + " | " + LAST, loops.facts(solution, Ranges.ANALYSIS, "%i", "%end"));
  }

  @Test
  void theCounterOfASwitchAndMergeLoop() {
    Example loop =
        Example.of(
            """
            !t = tensor<i32>
            func.func @main() {
              %zero = "tf.Const"() {value = dense<0> : !t} : () -> !t
              %one = "tf.Const"() {value = dense<1> : !t} : () -> !t
              %ten = "tf.Const"() {value = dense<10> : !t} : () -> !t
              "test.graph"() ({
                %i, %way = "tf.Merge"(%zero, %next) : (!t, !t) -> (!t, !t)
                %less = "tf.Less"(%i, %ten) : (!t, !t) -> tensor<i1>
                %more = "tf.LoopCond"(%less) : (tensor<i1>) -> tensor<i1>
                %end, %j = "tf.Switch"(%i, %more) : (!t, tensor<i1>) -> (!t, !t)
                %next = "tf.AddV2"(%j, %one) : (!t, !t) -> !t
              }) : () -> ()
              return
            }
            """);
    assertEquals("[0, 10] | [0, 1] | [10, 10]", facts(loop, "%i", "%way", "%end"));
  }

  @Test
  void anUpdateOutsideALoopFollowsANewLimit() {
    Example branch =
        program(
            "i32",
            """
            %x = "test.number"() : () -> T
            %below = arith.cmpi ult, %x, %limit : T
            cf.cond_br %below, ^then, ^done
            ^then:
            %y = arith.addi %x, %one : T
            cf.br ^done
            ^done:
            """);
    Solution solution = new Solver().solve(branch.graph(), Ranges.ANALYSIS);
    solution.update(() -> branch.op("%limit").setAttribute("value", Attribute.of(7, Types.I32)));

    assertEquals("[1, 7]", branch.facts(solution, Ranges.ANALYSIS, "%y"));
  }

  @Test
  void anUpdateFollowsANewLimit() {
    Example loop = program("i32", LOWERED_LOOP);
    Solution solution = new Solver().solve(loop.graph(), Ranges.ANALYSIS);
    solution.update(() -> loop.op("%limit").setAttribute("value", Attribute.of(7, Types.I32)));

    assertEquals("[0, 7] | [7, 7]", loop.facts(solution, Ranges.ANALYSIS, "%i", "%end"));
  }
}
