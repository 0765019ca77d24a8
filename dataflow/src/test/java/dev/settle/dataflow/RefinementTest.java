package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Alignment;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Relation;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattices;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefinementTest {
  private static final String GUARDED =
      """
      func.func @main(%x: i32, %y: i32) {
        %zero = arith.constant 0 : i32
        %four = arith.constant 4 : i32
        %sixteen = arith.constant 16 : i32
        %limit = arith.addi %four, %four : i32
        %rest = arith.remui %x, %sixteen : i32
        %aligned = arith.cmpi eq, %rest, %zero : i32
        %small = arith.cmpi ult, %y, %limit : i32
        %both = arith.andi %aligned, %small : i1
        scf.if %both {
          %a = arith.addi %x, %zero : i32
          %b = arith.addi %y, %zero : i32
          %other = arith.cmpi ne, %x, %y : i32
          scf.if %other {
            %c = arith.addi %x, %zero : i32
          }
        }
        %outside = arith.addi %x, %zero : i32
        return
      }
      """;

  private static final Analysis<Boolean> UNKNOWN =
      Analysis.forward("unknown", Lattices.ANY, (op, result, in) -> in.joined());

  /** An argument is trusted where it is below something that {@code ranges} bounds by 10. */
  private static final Analysis<Boolean> UNCHECKED =
      UNKNOWN
          .reading(Ranges.ANALYSIS)
          .refining(
              (value, fact, guard) ->
                  fact
                      && Relation.of(guard.test())
                          .filter(it -> it.left() == value && !it.comparison().ifGreater())
                          .filter(
                              it ->
                                  new Interval(0, 10)
                                      .contains(guard.get(Ranges.ANALYSIS, it.right())))
                          .isEmpty());

  private final Example example = Example.of(GUARDED);

  private Solution solve(OpAnalysis<?>... analyses) {
    return new Solver().checked().solve(example.graph(), analyses);
  }

  private void setConstant(String name, long number) {
    example.op(name).setAttribute("value", Attribute.of(number, Types.I32));
  }

  @Test
  void aUseHasTheFactOfTheGuardsAroundIt() {
    Solution solution = solve(Alignment.ANALYSIS, UNKNOWN, Liveness.ANALYSIS);
    assertEquals("16n", solution.get(Alignment.ANALYSIS, example.op("%c").input(0)).toString());
    assertEquals(Congruence.ANY, solution.get(Alignment.ANALYSIS, example.op("%outside").input(0)));
    assertEquals(Congruence.ANY, solution.get(Alignment.ANALYSIS, example.value("%x")));
    assertTrue(solution.get(UNKNOWN, example.op("%c").input(0)));
  }

  @Test
  void aUseThatWasRewiredIsRefused() {
    Solution solution = solve(Alignment.ANALYSIS);
    Use use = example.op("%c").input(0);
    use.set(example.value("%y"));
    assertThrows(IllegalArgumentException.class, () -> solution.get(Alignment.ANALYSIS, use));
  }

  @Test
  void anAnalysisThatDoesNotRefineKeepsItsFactsAndChains() {
    Solution alone = solve(UNKNOWN, Liveness.ANALYSIS);
    Solution together = solve(UNKNOWN, Liveness.ANALYSIS, Alignment.ANALYSIS);
    for (Value value : example.graph().values()) {
      assertEquals(alone.get(Liveness.ANALYSIS, value), together.get(Liveness.ANALYSIS, value));
      assertEquals(alone.why(UNKNOWN, value).toString(), together.why(UNKNOWN, value).toString());
    }
    assertEquals(example.graph().values().size(), solve(UNKNOWN).visits());
  }

  @Test
  void aRefinementReadsAnotherAnalysis() {
    assertEquals("true | false", example.facts(UNCHECKED, "%a", "%b"));
  }

  @Test
  void aReaderSeesTheNarrowedFact() {
    Analysis<Boolean> misaligned =
        Analysis.forward(
                "misaligned",
                Lattices.ANY,
                (op, result, in) ->
                    op.operandCount() > 0 && !in.operand(Alignment.ANALYSIS, 0).isMultipleOf(16))
            .reading(Alignment.ANALYSIS);
    assertEquals("false | true", example.facts(misaligned, "%c", "%outside"));
  }

  @Test
  void aBackwardAnalysisIsReadUnderAGuardAsAnywhere() {
    Analysis<Boolean> tested =
        Analysis.backward("tested", Lattices.ANY, (op, operand, in) -> op.is("arith.remui"));
    Analysis<Boolean> atOperands =
        Analysis.forward(
                "at", Lattices.ANY, (op, result, in) -> in.size() > 0 && in.operand(tested, 0))
            .reading(tested);
    Analysis<Boolean> atGuards =
        UNKNOWN.reading(tested).refining((value, fact, guard) -> fact && guard.get(tested, value));
    Solution solution = solve(atOperands, atGuards);
    assertEquals("true | false", example.facts(solution, atOperands, "%c", "%b"));
    assertEquals("true | false", example.facts(solution, atGuards, "%c", "%b"));
  }

  @Test
  void aDenseAnalysisSeesTheNarrowedFact() {
    DenseAnalysis<Boolean> sawAligned =
        DenseAnalysis.forward(
                "saw",
                Lattices.ANY,
                (op, saw, at) ->
                    saw
                        || (op == example.op("%a")
                            && at.operand(Alignment.ANALYSIS, 0).isMultipleOf(16)))
            .boundary(entry -> false)
            .reading(Alignment.ANALYSIS);
    assertTrue(
        new Solver().solve(example.graph(), sawAligned).before(sawAligned, example.op("%b")));
  }

  @Test
  void whyNamesOnlyTheGuardThatNarrows() {
    Solution solution = solve(Alignment.ANALYSIS);
    List<Step<Congruence>> steps =
        solution.why(Alignment.ANALYSIS, example.op("%c").input(0)).get(0).steps();
    assertEquals(
        List.of("func.func *", "scf.if 16n"),
        steps.stream().map(step -> step.op().name() + " " + step.fact()).toList());
    assertEquals(example.value("%both"), steps.get(1).op().operand(0));
  }

  @Test
  void anUpdateFollowsEditsFarBehindTheGuard() {
    Solution solution = solve(UNCHECKED, Alignment.ANALYSIS);
    solution.update(() -> setConstant("%sixteen", 4));
    assertEquals("4n | 4n", example.facts(solution, Alignment.ANALYSIS, "%a", "%c"));
    solution.update(() -> setConstant("%four", 50));
    assertEquals("[0, 99]", example.facts(solution, Ranges.ANALYSIS, "%b"));
    assertTrue(solution.get(UNCHECKED, example.value("%b")));
    solution.update(
        () -> example.op("%aligned").setAttribute("predicate", Attribute.of(1, Types.I64)));
    assertEquals("* | *", example.facts(solution, Alignment.ANALYSIS, "%a", "%c"));
  }

  @Test
  void anUpdateFollowsAGuardThatIsRewired() {
    Solution solution = solve(Alignment.ANALYSIS);
    Use tested = example.op("%rest").input(0);
    solution.update(() -> tested.set(example.value("%y")));
    assertEquals("* | 16n", example.facts(solution, Alignment.ANALYSIS, "%a", "%b"));
    solution.update(() -> tested.set(example.value("%x")));
    assertEquals("16n | *", example.facts(solution, Alignment.ANALYSIS, "%a", "%b"));
  }

  @Test
  void checkedModeStopsAtARefinementThatIsNotMonotone() {
    Analysis<Boolean> wrong = UNKNOWN.refining((value, fact, guard) -> !guard.get(value));
    SolverException failure = assertThrows(SolverException.class, () -> solve(wrong));
    assertEquals(SolverException.Kind.NOT_MONOTONE, failure.kind());
    assertTrue(failure.getMessage().contains("scf.if"), failure.getMessage());
  }

  @Test
  void readingWithoutDeclaringFails() {
    Analysis<Boolean> sly =
        UNKNOWN.refining((value, fact, guard) -> guard.get(Ranges.ANALYSIS, value).isEmpty());
    SolverException failure = assertThrows(SolverException.class, () -> solve(sly));
    assertEquals(SolverException.Kind.TRANSFER_FAILED, failure.kind());
    assertThrows(
        IllegalArgumentException.class, () -> Liveness.ANALYSIS.refining((v, fact, g) -> fact));
  }

  private static final String CALLED =
      """
      func.func private @clamp(%x: i32, %limit: i32) -> i32 {
        %below = arith.cmpi ult, %x, %limit : i32
        cf.cond_br %below, ^keep, ^cut
      ^keep:
        %kept = arith.ori %x, %x : i32
        return %x : i32
      ^cut:
        return %limit : i32
      }
      func.func @main(%any: i32) {
        %ten = arith.constant 10 : i32
        %zero = arith.constant 0 : i32
        %a = call @clamp(%any, %ten) : (i32, i32) -> i32
        %b = call @clamp(%any, %zero) : (i32, i32) -> i32
        return
      }
      """;

  @Test
  void eachContextIsNarrowedByItsOwnFacts() {
    Example called = Example.of(CALLED);
    assertEquals("[0, 10] | [0, 10]", called.facts(Ranges.ANALYSIS, "%a", "%b"));
    Solution apart = new Solver().withContext(1).solve(called.graph(), Ranges.ANALYSIS);
    assertEquals("[0, 10] | [0, 0]", called.facts(apart, Ranges.ANALYSIS, "%a", "%b"));
    assertEquals(new Interval(0, 9), apart.get(Ranges.ANALYSIS, called.op("%kept").input(0)));
  }

  @Test
  void matchedCallsAreNarrowedToo() {
    Example called = Example.of(CALLED.replace("@clamp(%any, %zero)", "@clamp(%zero, %any)"));
    Analysis<Boolean> checked =
        UNKNOWN.refining((value, fact, guard) -> fact && guard.test().passes(0)).distributive();
    Solution solution = new Solver().withAllContexts().checked().solve(called.graph(), checked);
    assertTrue(solution.matchesCalls(checked));
    assertEquals("false | true", called.facts(solution, checked, "%a", "%b"));
    assertFalse(solution.get(checked, called.op("%kept").input(0)));
    assertEquals(1, solution.why(checked, called.value("%b")).size());

    Analysis<Boolean> plain = UNKNOWN.distributive();
    Example both = Example.of(CALLED.replace("@clamp(%any, %zero)", "@clamp(%ten, %zero)"));
    Solution beside = new Solver().withAllContexts().solve(both.graph(), plain, Alignment.ANALYSIS);
    assertEquals("true | false", both.facts(beside, plain, "%a", "%b"));
    assertEquals(
        List.of("%any", "%x", "%a"),
        beside.why(plain, both.value("%a")).get(0).steps().stream()
            .map(step -> step.value().toString())
            .toList());
  }

  /** A value is suspect under a test that {@link #ECHO} does not know. */
  private static final Analysis<Boolean> SUSPECT =
      UNKNOWN
          .boundary(unseen -> false)
          .reading(() -> RefinementTest.ECHO)
          .refining(
              (value, fact, guard) -> fact || guard.get(RefinementTest.ECHO, guard.test().value()));

  private static final Analysis<Boolean> ECHO = UNKNOWN.reading(SUSPECT);

  @Test
  void aRefinementReadsAnAnalysisThatReadsItInTurn() {
    for (int seed = 0; seed < 10; seed++) {
      Solution solution = new Solver().shuffled(seed).solve(example.graph(), SUSPECT);
      assertEquals("true | false", example.facts(solution, SUSPECT, "%a", "%outside"));
    }
  }

  @Test
  void aUseInDeadCodeHasBottom() {
    Example called = Example.of(CALLED.replace("constant 10", "constant 0"));
    Solution solution = new Solver().solve(called.graph(), Ranges.ANALYSIS, UNKNOWN);
    Use dead = called.op("%kept").input(0);
    assertTrue(solution.get(Ranges.ANALYSIS, dead).isEmpty());
    assertFalse(solution.get(UNKNOWN, dead));
  }

  @Test
  void aLoopIsWidenedOnlyAtItsHeader() {
    Example loop =
        Example.of(
            """
            func.func @main() {
              %zero = arith.constant 0 : i32
              %one = arith.constant 1 : i32
              %end = arith.constant 100000 : i32
              cf.br ^head(%zero, %end : i32, i32)
            ^head(%i: i32, %j: i32):
              %more = arith.cmpi slt, %i, %j : i32
              cf.cond_br %more, ^body, ^exit
            ^body:
              %apart = arith.cmpi ne, %j, %i : i32
              cf.cond_br %apart, ^latch, ^exit
            ^latch:
              %up = arith.addi %i, %one : i32
              %down = arith.subi %j, %one : i32
              cf.br ^head(%up, %down : i32, i32)
            ^exit:
              return
            }
            """);
    Set<Value> widened = new HashSet<>();
    Analysis<Interval> watched =
        Ranges.ANALYSIS.widening(
            head -> {
              widened.add(head);
              return Ranges.ANALYSIS.lattice();
            });
    assertEquals("[0, 100000] | [0, 100000]", loop.facts(watched, "%i", "%j"));
    assertEquals(Set.of(loop.value("%i"), loop.value("%j")), widened);
  }

  @Test
  void aLinkMayStillReadWhatItsGuardTests() {
    Example branch =
        Example.of(
            """
            func.func @main(%x: i32) {
              %zero = arith.constant 0 : i32
              %same = arith.cmpi eq, %x, %zero : i32
              cf.cond_br %same, ^a(%x : i32), ^b(%x : i32)
            ^a(%equal: i32):
              return
            ^b(%different: i32):
              return
            }
            """);
    Analysis<Boolean> alongLinks =
        UNKNOWN.along(
            (link, fact, tested) ->
                link.target() == branch.value("%equal")
                    ? tested.apply(branch.value("%zero"))
                    : fact);
    Solution solution = new Solver().solve(branch.graph(), alongLinks, Alignment.ANALYSIS);
    assertEquals("false | true", branch.facts(solution, alongLinks, "%equal", "%different"));
  }

  @Test
  void aLongChainOfGuardsCostsAConstantForEach() {
    int count = 20_000;
    StringBuilder text = new StringBuilder().append("func.func @main(%x: i32) {\n");
    for (int i = 0; i < count; i++) {
      text.append(
          """
          %cN = arith.constant N : i32
          %tN = arith.cmpi sgt, %x, %cN : i32
          cf.cond_br %tN, ^bN, ^exit
          ^bN:
          """
              .replace("N", Integer.toString(i)));
    }
    Example chain =
        Example.of(text + "%last = arith.addi %x, %c0 : i32\nreturn\n^exit:\nreturn\n}");
    Solution solution = new Solver().solve(chain.graph(), Ranges.ANALYSIS);
    assertEquals(count, solution.get(Ranges.ANALYSIS, chain.value("%last")).min());
    assertTrue(solution.visits() < 12L * count, solution.visits() + " visits");
  }

  @Test
  void aConditionThatUsesItsPartsTwiceIsNotUnfolded() {
    StringBuilder text =
        new StringBuilder(
            """
            func.func @main(%x: i32) {
              %zero = arith.constant 0 : i32
              %t0 = arith.cmpi eq, %x, %zero : i32
            """);
    for (int i = 0; i < 50; i++) {
      text.append("%%t%d = arith.andi %%t%d, %%t%d : i1\n".formatted(i + 1, i, i));
    }
    text.append("scf.if %t50 { %a = arith.addi %x, %zero : i32 }\nreturn\n}");
    assertEquals("[0, 0]", Example.of(text.toString()).facts(Ranges.ANALYSIS, "%a"));
  }
}
