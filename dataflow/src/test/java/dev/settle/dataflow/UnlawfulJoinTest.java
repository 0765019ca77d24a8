package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.lattice.Lattice;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UnlawfulJoinTest {
  private final Example example =
      Example.of(
          """
          %a = "t.op"() {device = "x"} : () -> f32
          %b = "t.op"() {device = "xx"} : () -> f32
          %c = "t.op"() {device = "xxx"} : () -> f32
          %all = "t.op"(%a, %b, %c) : (f32, f32, f32) -> f32
          """);

  private record Numbers(IntBinaryOperator joiner) implements Lattice<Integer> {
    @Override
    public Integer bottom() {
      return 0;
    }

    @Override
    public Integer top() {
      return 100;
    }

    @Override
    public Integer join(Integer a, Integer b) {
      return joiner.applyAsInt(a, b);
    }
  }

  static List<Arguments> brokenJoins() {
    IntBinaryOperator overwrites = (a, b) -> b == 0 ? a : b;
    IntBinaryOperator adds = Integer::sum;
    IntBinaryOperator meets = Math::min;
    return List.of(
        Arguments.of(overwrites, "commutative"),
        Arguments.of(adds, "idempotent"),
        Arguments.of(meets, "unchanged by bottom"));
  }

  @ParameterizedTest
  @MethodSource("brokenJoins")
  void checkedModeNamesTheLawThatAJoinBreaks(IntBinaryOperator join, String law) {
    Analysis<Integer> analysis = lengths(join);

    SolverException failure =
        assertThrows(
            SolverException.class, () -> new Solver().checked().solve(example.graph(), analysis));

    assertEquals(SolverException.Kind.UNLAWFUL_JOIN, failure.kind());
    assertTrue(failure.getMessage().contains("is not " + law), failure.getMessage());
  }

  @Test
  void aJoinThatOvershootsIsNoUpperBound() {
    JoinCheck<Integer> check = checking((a, b) -> a == b ? a : a + b);

    assertEquals(
        "the join of numbers is not an upper bound: join(3, 1) gave 4, but that law needs 3",
        assertThrows(SolverException.class, () -> check.observe(1, 2)).getMessage());
  }

  @Test
  void associativityIsTestedWithFactsSeenEarlier() {
    // Rock, paper, scissors: 2 beats 1, 3 beats 2, and 1 beats 3.
    JoinCheck<Integer> check = checking((a, b) -> a * b == 3 ? 1 : Math.max(a, b));
    check.observe(0, 1);

    assertEquals(
        "the join of numbers is not associative: join(3, 1) gave 1, but that law needs 2",
        assertThrows(SolverException.class, () -> check.observe(2, 3)).getMessage());
  }

  private static JoinCheck<Integer> checking(IntBinaryOperator join) {
    return new JoinCheck<>("numbers", new Numbers(join), String::valueOf);
  }

  @Test
  void aLawfulJoinPasses() {
    assertEquals("3", example.facts(lengths(Math::max), "%all"));
  }

  @Test
  void aGraphAnalysisIsCheckedToo() {
    GraphAnalysis<Op, Use, Integer> analysis =
        GraphAnalysis.forward("ones", new Numbers(Integer::sum), (op, in) -> 1);

    SolverException failure =
        assertThrows(
            SolverException.class, () -> new Solver().checked().solve(example.graph(), analysis));

    assertEquals(SolverException.Kind.UNLAWFUL_JOIN, failure.kind());
  }

  private static Analysis<Integer> lengths(IntBinaryOperator join) {
    return Analysis.forward(
        "lengths",
        new Numbers(join),
        (op, result, in) -> op.device().map(String::length).orElseGet(in::joined));
  }
}
