package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.properties.generators.Digraphs;
import dev.settle.properties.generators.Programs;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Analyses with one fault each, which the right law must find on a small graph. */
class BrokenAnalysesTest {
  private abstract static class OnFlags implements AnalysisLaws<Boolean> {
    @Override
    public Arbitrary<Boolean> facts() {
      return Samples.booleans();
    }
  }

  static class Negation extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.forward("negation", Lattices.ANY, (op, result, in) -> !in.joined());
    }
  }

  static class NegatingEdges extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Liveness.ANALYSIS.along((link, fact, tested) -> !fact);
    }
  }

  static class NegatingInductionVariables extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.<Boolean>forward("counters", Lattices.ANY, (op, result, in) -> in.joined())
          .regionArguments((op, argument, in) -> !in.joined());
    }
  }

  static class FirstTimeOnly extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      Set<Op> seen = new HashSet<>();
      return Analysis.forward("first time", Lattices.ANY, (op, result, in) -> seen.add(op));
    }
  }

  static class ClosesAtTop extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.<Boolean>forward("closes", Lattices.ANY, (op, result, in) -> in.joined())
          .deciding((fact, test) -> !fact);
    }
  }

  /** Looks further than a transfer function may, so an update misses its change. */
  static class LooksAtTheNextOp extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.forward(
          "next", Lattices.ANY, (op, result, in) -> op.next().flatMap(Op::device).isPresent());
    }
  }

  static class Throws extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.forward("careless", Lattices.ANY, (op, result, in) -> in.get(0));
    }
  }

  /** Two inputs together give what neither gives alone, so it is wrongly declared. */
  static class NeedsBothOperands extends OnFlags {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.<Boolean>forward(
              "both", Lattices.ANY, (op, result, in) -> in.size() > 1 && in.get(0) && in.get(1))
          .distributive();
    }
  }

  /** Adds intervals as if numbers had no end. */
  static class RangesWithoutWrapAround implements SoundnessLaws<Interval, Long> {
    @Override
    public Analysis<Interval> analysis() {
      return Analysis.forward(
          "careless ranges", Lattices.intervals(), RangesWithoutWrapAround::bound);
    }

    private static Interval bound(Op op, int result, Inputs<Interval> in) {
      if (op.is("arith.addi") && in.get(0).isSingle() && in.get(1).isSingle()) {
        return Interval.of(in.get(0).min() + in.get(1).min());
      }
      OptionalLong constant = op.attributes().integer("value");
      return constant.isPresent() ? Interval.of(constant.getAsLong()) : Interval.ALL;
    }

    @Override
    public Arbitrary<Interval> facts() {
      return Samples.intervals();
    }

    @Override
    public Programs programs() {
      return Programs.arithmetic()
          .with(
              scope -> {
                Type type = scope.type();
                scope.op("arith.addi", scope.value(type), scope.value(type)).build(type);
              });
    }

    @Override
    public Semantics<Long> semantics() {
      return new Interpreter();
    }

    @Override
    public boolean covers(Interval fact, Value value, Long held) {
      return fact.contains(held);
    }
  }

  /** Has a backward transfer on a JGraphT graph that forgets more when it is given more. */
  static class NegationOnPlainGraphs implements GraphAnalysisLaws<Integer, DefaultEdge, Boolean> {
    @Override
    public Lattice<Boolean> lattice() {
      return Lattices.ANY;
    }

    @Override
    public Arbitrary<Boolean> facts() {
      return Samples.booleans();
    }

    @Override
    public GraphAnalysis<Integer, DefaultEdge, Boolean> analysis(
        Graph<Integer, DefaultEdge> graph) {
      return GraphAnalysis.backward("negation", Lattices.ANY, (vertex, fact) -> !fact);
    }

    @Override
    public Arbitrary<Graph<Integer, DefaultEdge>> graphs() {
      return Digraphs.of(Arbitraries.integers());
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(Negation.class, "transfersAreMonotone", "but the greater inputs"),
        arguments(Negation.class, "answerIsTheLeastFixpoint", "the least fixpoint"),
        arguments(Negation.class, "visitOrderDoesNotMatter", "the order of visits"),
        arguments(Negation.class, "checkedModeAgrees", "is not monotone at"),
        arguments(NegatingEdges.class, "transfersAreMonotone", "but the greater inputs"),
        arguments(NegatingInductionVariables.class, "transfersAreMonotone", "At scf.for"),
        arguments(FirstTimeOnly.class, "transfersAreDeterministic", "are deterministic"),
        arguments(FirstTimeOnly.class, "whyFollowsRealEdges", "is a real edge"),
        arguments(ClosesAtTop.class, "decisionsAreMonotone", "bottom opens a branch"),
        arguments(LooksAtTheNextOp.class, "updateEqualsAFreshSolve", "in a fresh solve"),
        arguments(LooksAtTheNextOp.class, "opOrderDoesNotMatter", "independent ops"),
        arguments(NeedsBothOperands.class, "transfersDistribute", "apart, but true when joined"),
        arguments(Throws.class, "answerIsAFixpoint", "careless failed while visiting"),
        arguments(RangesWithoutWrapAround.class, "factsCoverEveryRun", "the analysis is sound"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void theRightLawFailsOnASmallGraph(Class<?> subject, String law, String words) {
    String message = Verdict.failure(subject, law);

    assertTrue(message.startsWith("Broken law: ") && message.contains(words), message);
    assertTrue(Verdict.counterexample(message).ops().size() <= 15, message);
  }

  @Test
  void plainGraphsShrinkToo() {
    String message = Verdict.failure(NegationOnPlainGraphs.class, "transfersAreMonotone");

    assertTrue(message.contains("Counterexample:\n([0], [])"), message);
  }
}
