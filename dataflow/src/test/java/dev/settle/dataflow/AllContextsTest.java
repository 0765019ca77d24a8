package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.CONSUMERS;
import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.dataflow.analyses.DeviceAnalyses.SOURCES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllContextsTest {
  private static final Solver ALL = new Solver().withAllContexts();
  private static final List<Analysis<DeviceSet>> ON_DEVICES =
      List.of(LOCATION, DEMAND, SOURCES, CONSUMERS);

  /** The "t.source" ops whose results reach a value. */
  private static final Analysis<Subset<String>> ORIGINS =
      Analysis.<Subset<String>>forward(
              "origins",
              Lattices.powerset(),
              (op, result, in) ->
                  op.is("t.source") ? Subset.of(op.result(0).toString()) : in.joined())
          .distributive();

  private static final String TWO_SOURCES =
      """
      %a = "t.source"() : () -> i32
      %b = "t.source"() : () -> i32
      """;

  private static Example withMain(String functions, String body) {
    return Example.of(functions + "func.func @main() {\n" + TWO_SOURCES + body + "return\n}");
  }

  private static String origins(Example example, String... names) {
    return example.facts(ALL.checked().solve(example.graph(), ORIGINS), ORIGINS, names);
  }

  /** Functions that call only later ones, directly and by If, Case and While. */
  private static String randomProgram(Random random, int functions) {
    return randomProgram(random, functions, false);
  }

  private static String randomProgram(Random random, int functions, boolean isRecursive) {
    StringBuilder text = new StringBuilder();
    for (int f = 0; f < functions; f++) {
      String visibility = f == 0 || random.nextInt(4) == 0 ? "" : "private";
      String device =
          random.nextInt(3) == 0 ? " {tf.device = \"/device:CPU:%d\"}".formatted(f) : "";
      text.append(
          "func.func %s @f%d(%%x: i32%s, %%y: i32) -> (i32, i32) {\n"
              .formatted(visibility, f, device));
      List<String> values = new ArrayList<>(List.of("%x", "%y"));
      for (int i = 0; i < 4; i++) {
        String two = pick(random, values) + ", " + pick(random, values);
        text.append(
            "%%v%d:2 = %s -> (i32, i32)\n"
                .formatted(i, randomOp(random, two, isRecursive ? 0 : f + 1, functions)));
        values.addAll(List.of("%v" + i + "#0", "%v" + i + "#1"));
      }
      text.append(
          "return %s, %s : i32, i32\n}\n".formatted(pick(random, values), pick(random, values)));
      text.append("func.func private @c%d(%%x: i32, %%y: i32) -> i1 {\n".formatted(f));
      text.append("%c = \"t.test\"(%x) : (i32) -> i1\nreturn %c : i1\n}\n");
    }
    return text.toString();
  }

  private static String randomOp(Random random, String two, int first, int end) {
    int kind = random.nextInt(first < end ? 7 : 2);
    int one = first < end ? random.nextInt(first, end) : 0;
    int other = first < end ? random.nextInt(first, end) : 0;
    return switch (kind) {
      case 0 -> "\"t.op\"(%s) : (i32, i32)".formatted(two);
      case 1 ->
          "\"t.op\"(%s) {device = \"/device:GPU:%d\"} : (i32, i32)"
              .formatted(two, random.nextInt(8));
      case 2 ->
          "\"tf.If\"(%%x, %s) {then_branch = @f%d, else_branch = @f%d, is_stateless = false} : (i32, i32, i32)"
              .formatted(two, one, other);
      case 3 ->
          "\"tf.Case\"(%%y, %s) {branches = [@f%d, @f%d], is_stateless = false} : (i32, i32, i32)"
              .formatted(two, one, other);
      case 4 ->
          "\"tf.While\"(%s) {cond = @c%d, body = @f%d, is_stateless = false} : (i32, i32)"
              .formatted(two, one, other);
      default -> "func.call @f%d(%s) : (i32, i32)".formatted(one, two);
    };
  }

  private static String pick(Random random, List<String> values) {
    return values.get(random.nextInt(values.size()));
  }

  private static void assertSameFacts(
      Solution expected, Solution actual, Analysis<?> analysis, String program) {
    for (Value value : expected.graph().values()) {
      assertEquals(
          expected.get(analysis, value),
          actual.get(analysis, value),
          () -> analysis + " of " + value + " at " + value.owner() + " in\n" + program);
    }
  }

  @Test
  void equalsAContextAsDeepAsTheCalls() {
    for (int seed = 0; seed < 60; seed++) {
      String program = randomProgram(new Random(seed), 4);
      Example example = Example.of(program);
      for (Analysis<DeviceSet> analysis : ON_DEVICES) {
        Solution copied = new Solver().withContext(4).solve(example.graph(), analysis);
        assertSameFacts(copied, ALL.checked().solve(example.graph(), analysis), analysis, program);
        assertSameFacts(
            copied, ALL.shuffled(seed).solve(example.graph(), analysis), analysis, program);
      }
    }
  }

  /** Returns one level of a program whose calls all go to the next level, the last having none. */
  private static String level(String program, int level, boolean isLast) {
    String own = level == 0 ? program : program.replaceAll("func.func +@", "func.func private @");
    String renamed =
        own.replaceAll("@([fc]\\d)\\b", "@$1_" + (level + 1))
            .replaceAll("(func.func [a-z ]*@[fc]\\d)_\\d+", "$1_" + level);
    return isLast
        ? renamed.replaceAll("= (\"tf\\.|func.call).*", "= \"t.op\"() : () -> (i32, i32)")
        : renamed;
  }

  @Test
  void recursionGivesWhatItsUnrollingDoes() {
    int levels = 14;
    for (int seed = 0; seed < 25; seed++) {
      String program = randomProgram(new Random(seed), 3, true);
      StringBuilder unrolled = new StringBuilder();
      for (int level = 0; level < levels; level++) {
        unrolled.append(level(program, level, level == levels - 1));
      }
      for (Analysis<DeviceSet> analysis : ON_DEVICES) {
        Solution actual = ALL.solve(Example.of(program).graph(), analysis);
        Solution copied = ALL.solve(Example.of(unrolled.toString()).graph(), analysis);
        List<Value> values = actual.graph().values();
        List<Value> copies = copied.graph().values();
        for (int i = 0; i < values.size(); i++) {
          DeviceSet expected = DeviceSet.EMPTY;
          for (int copy = i; copy < copies.size(); copy += values.size()) {
            expected = expected.union(copied.get(analysis, copies.get(copy)));
          }
          assertEquals(
              analysis.print(copied.graph(), expected),
              analysis.print(actual.graph(), actual.get(analysis, values.get(i))),
              analysis + " of " + values.get(i) + " in\n" + program);
        }
      }
    }
  }

  @Test
  void followsLargeSetsThatGrowFromCallToCall() {
    StringBuilder body = new StringBuilder();
    body.append("%g0 = \"t.source\"() : () -> i32\n");
    for (int i = 1; i <= 40; i++) {
      body.append(
          """
          %sN = "t.source"() : () -> i32
          %gN = "t.op"(%gM, %sN) : (i32, i32) -> i32
          %rN = func.call @same(%gN) : (i32) -> i32
          %tN = func.call @more(%gN) : (i32) -> i32
          """
              .replace("N", "" + i)
              .replace("M", "" + (i - 1)));
    }
    Example example =
        withMain(
            """
            func.func private @same(%x: i32) -> i32 {
              return %x : i32
            }
            func.func private @more(%y: i32) -> i32 {
              %own = "t.source"() : () -> i32
              %sum = "t.op"(%y, %own) : (i32, i32) -> i32
              return %sum : i32
            }
            """,
            body + "%small = func.call @same(%a) : (i32) -> i32\n");
    Solution solution = ALL.solve(example.graph(), ORIGINS);
    for (int i = 1; i <= 40; i++) {
      Subset<String> passed = solution.get(ORIGINS, example.value("%g" + i));
      assertEquals(i + 1, passed.size());
      assertEquals(passed, solution.get(ORIGINS, example.value("%r" + i)));
      assertEquals(passed.with("%own"), solution.get(ORIGINS, example.value("%t" + i)));
    }
    assertEquals("{%a}", example.facts(solution, ORIGINS, "%small"));
  }

  @Test
  void chainsAccountForEachFactAndForNoMore() {
    for (int seed = 0; seed < 15; seed++) {
      Example example = Example.of(randomProgram(new Random(seed), 4));
      for (Analysis<DeviceSet> analysis : ON_DEVICES) {
        Solution solution = ALL.solve(example.graph(), analysis);
        for (Value value : example.graph().values()) {
          DeviceSet explained = DeviceSet.EMPTY;
          for (Chain<DeviceSet> chain : solution.why(analysis, value)) {
            explained = explained.union(chain.origin().fact());
            assertEquals(value, chain.steps().get(chain.steps().size() - 1).value());
          }
          assertEquals(solution.get(analysis, value), explained);
        }
      }
    }
  }

  @Test
  void updateEqualsAFreshSolve() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      String program = randomProgram(random, 4);
      Example example = Example.of(program);
      List<Op> plain = example.graph().ops().stream().filter(op -> op.is("t.op")).toList();
      Solution solution = ALL.solve(example.graph(), LOCATION, CONSUMERS);
      for (Op op : plain) {
        if (random.nextInt(3) == 0) {
          Value argument = op.block().arguments().get(random.nextInt(2));
          solution.update(() -> op.inputs().get(0).set(argument));
        } else {
          solution.update(() -> op.setDevice("/device:GPU:" + random.nextInt(8)));
        }
        Solution fresh = ALL.solve(example.graph(), LOCATION, CONSUMERS);
        assertSameFacts(fresh, solution, LOCATION, program);
        assertSameFacts(fresh, solution, CONSUMERS, program);
      }
    }
  }

  @Test
  void matchesCallsThroughRecursion() {
    Example example =
        withMain(
            """
            func.func private @swap(%x: i32, %y: i32, %z: i32) -> i32 {
              %stop = "t.test"() : () -> i1
              cf.cond_br %stop, ^done, ^again
            ^again:
              %deeper = func.call @swap(%y, %x, %z) : (i32, i32, i32) -> i32
              return %deeper : i32
            ^done:
              return %x : i32
            }
            """,
            """
            %onlyA = func.call @swap(%a, %a, %b) : (i32, i32, i32) -> i32
            %onlyB = func.call @swap(%b, %b, %a) : (i32, i32, i32) -> i32
            %both = func.call @swap(%a, %b, %a) : (i32, i32, i32) -> i32
            """);
    assertEquals("{%a} | {%b} | {%a, %b}", origins(example, "%onlyA", "%onlyB", "%both"));
  }

  /** Each function calls the next twice, so there are 2^depth strings of calls. */
  private static Example doubling(int depth) {
    StringBuilder functions = new StringBuilder();
    for (int f = 0; f < depth; f++) {
      functions.append(
          """
          func.func private @fN(%x: i32) -> i32 {
            %once = func.call @fM(%x) : (i32) -> i32
            %twice = func.call @fM(%once) : (i32) -> i32
            return %twice : i32
          }
          """
              .replace("N", "" + f)
              .replace("M", "" + (f + 1)));
    }
    functions.append("func.func private @f" + depth + "(%x: i32) -> i32 {\nreturn %x : i32\n}\n");
    return withMain(
        functions.toString(),
        """
        %fromA = func.call @f0(%a) : (i32) -> i32
        %fromB = func.call @f0(%b) : (i32) -> i32
        """);
  }

  @Test
  void costsVisitsInProportionWhereStringsOfCallsAreExponential() {
    Example example = doubling(2000);
    Solution solution = ALL.solve(example.graph(), ORIGINS);
    assertEquals("{%a} | {%b}", example.facts(solution, ORIGINS, "%fromA", "%fromB"));
    assertTrue(solution.visits() < 10L * example.graph().ops().size(), "" + solution.visits());

    List<Chain<Subset<String>>> chains = solution.why(ORIGINS, example.value("%fromB"));
    assertEquals(1, chains.size());
    Deque<Op> calls = new ArrayDeque<>();
    for (Step<?> step : chains.get(0).steps()) {
      if (step.op().is("func.call")) {
        calls.push(step.op());
      } else if (step.op().isReturn()) {
        assertEquals(calls.pop(), step.value().owner());
      }
    }
    assertEquals(example.op("%b"), chains.get(0).origin().op());
    assertTrue(calls.isEmpty());
  }

  @Test
  void refusesADepthThatCopiesTooMuchAndNamesTheWayOut() {
    SolverException refusal =
        assertThrows(
            SolverException.class,
            () -> new Solver().withContext(40).solve(doubling(40).graph(), ORIGINS));
    assertEquals(SolverException.Kind.TOO_MANY_CONTEXTS, refusal.kind());
    assertTrue(refusal.getMessage().contains("--context all"), refusal.getMessage());
  }

  @Test
  void whatUnseenCallersPassDoesNotComeBackAtSeenCalls() {
    Example example =
        withMain(
            "func.func @id(%x: i32) -> i32 {\nreturn %x : i32\n}\n",
            "%r = func.call @id(%a) : (i32) -> i32\n");
    assertEquals("* | {%a}", origins(example, "%x", "%r"));
  }

  @Test
  void losesNothingAtAnUnknownCallOrReturn() {
    Example example =
        withMain(
            """
            func.func private @id(%x: i32) -> i32 {
              return %x : i32
            }
            func.func private @odd(%y: i32) -> i32 {
              %z = "t.call"(%y) {callee = @id} : (i32) -> i32
              "t.return"(%z) : (i32) -> ()
            }
            """,
            "%r = func.call @odd(%a) : (i32) -> i32\n");
    Analysis<Subset<String>> closed = ORIGINS.boundary(unseen -> Subset.empty());
    assertEquals(
        "{%a} | {%a}",
        example.facts(ALL.checked().solve(example.graph(), closed), closed, "%x", "%r"));
  }

  @Test
  void deadCallsPassNothingAndOtherAnalysesJoinTheirCallers() {
    Example example =
        withMain(
            "func.func private @id(%x: i32) -> i32 {\nreturn %x : i32\n}\n",
            """
            %no = arith.constant false
            %live = func.call @id(%a) : (i32) -> i32
            scf.if %no {
              %dead = func.call @id(%b) : (i32) -> i32
            }
            """);
    Solution solution = ALL.solve(example.graph(), ORIGINS, Constants.ANALYSIS);
    assertEquals("{%a} | {%a} | dead", example.facts(solution, ORIGINS, "%x", "%live", "%dead"));
    assertTrue(solution.matchesCalls(ORIGINS));
    assertFalse(solution.matchesCalls(Constants.ANALYSIS));
  }

  @Test
  void checkedModeCatchesATransferThatNeedsTwoInputsTogether() {
    Analysis<Boolean> both =
        Analysis.forward(
                "both", Lattices.ANY, (op, result, in) -> in.size() < 2 || (in.get(0) && in.get(1)))
            .distributive();
    Example example = withMain("", "%r = \"t.and\"(%a, %b) : (i32, i32) -> i32\n");
    SolverException failure =
        assertThrows(SolverException.class, () -> ALL.checked().solve(example.graph(), both));
    assertEquals(SolverException.Kind.NOT_DISTRIBUTIVE, failure.kind());
    assertTrue(
        failure.getMessage().startsWith("both does not distribute at t.and"), failure.getMessage());
  }

  @Test
  void theDeclarationNeedsADistributiveLatticeAndEndsWithANewFunction() {
    assertThrows(IllegalArgumentException.class, Constants.ANALYSIS::distributive);
    assertTrue(ORIGINS.printing((graph, fact) -> "").isDistributive());
    assertFalse(ORIGINS.along((link, fact, tested) -> fact).isDistributive());
    assertFalse(ORIGINS.over(Lattices.boundedPowerset(2)).isDistributive());
  }

  @Test
  void keepsTheHandlesOfAWideCallApart() {
    List<Integer> positions = IntStream.range(0, 12).boxed().toList();
    String handle = "tensor<!tf_type.resource>";
    String types = String.join(", ", Collections.nCopies(12, handle));
    String arguments =
        String.join(", ", positions.stream().map(i -> "%p" + i + ": " + handle).toList());
    String passed = String.join(", ", positions.stream().map(i -> "%p" + i).toList());
    String results = String.join(", ", positions.stream().map(i -> "%same#" + i).toList());
    String outer = arguments.replace("%p", "%h");
    Example example =
        Example.of(
            """
            func.func private @all(ARGUMENTS) -> (TYPES) {
              %same:12 = "tf.IdentityN"(PASSED) : (TYPES) -> (TYPES)
              return RESULTS : TYPES
            }
            func.func @main(OUTER) {
              %first, %rest:11 = func.call @all(FORWARD) : (TYPES) -> (TYPES)
              %last, %others:11 = func.call @all(SWAPPED) : (TYPES) -> (TYPES)
              return
            }
            """
                .replace("ARGUMENTS", arguments)
                .replace("TYPES", types)
                .replace("PASSED", passed)
                .replace("RESULTS", results)
                .replace("OUTER", outer)
                .replace("FORWARD", passed.replace("%p", "%h"))
                .replace("SWAPPED", passed.replace("%p0", "%h11").replace("%p", "%h")));
    Solution solution = ALL.checked().solve(example.graph(), Resources.ANALYSIS);
    assertEquals(
        "%h0 | %h11 | %h0,%h11",
        example.facts(solution, Resources.ANALYSIS, "%first", "%last", "%p0"));
  }
}
