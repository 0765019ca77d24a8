package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.properties.generators.Programs;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Subjects that leave a law nothing to test. It must fail, and say what to supply. */
class UntestedLawsTest {
  /** The taint of an op that the programs never hold. */
  static class NoSource implements SoundnessLaws<Boolean, Long> {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.<Boolean>forward(
              "taint", Lattices.ANY, (op, i, in) -> op.is("my.secret") || in.joined())
          .boundary(unseen -> false);
    }

    @Override
    public Arbitrary<Boolean> facts() {
      return Samples.booleans();
    }

    @Override
    public Semantics<Long> semantics() {
      return new Interpreter();
    }

    @Override
    public boolean covers(Boolean tainted, Value value, Long held) {
      return tainted || held != 0x5EC2E7;
    }
  }

  static class SilentSemantics extends NoSource {
    @Override
    public Semantics<Long> semantics() {
      return (graph, random, observer) -> {};
    }
  }

  static class KnowsNothing extends NoSource {
    @Override
    public Analysis<Boolean> analysis() {
      return Analysis.forward("top", Lattices.ANY, (op, result, in) -> true);
    }
  }

  static class FitsAllToOneFact extends NoSource {
    @Override
    public Boolean fit(Boolean fact, Value value) {
      return true;
    }
  }

  static class NoBranches extends NoSource {
    @Override
    public Analysis<Boolean> analysis() {
      return super.analysis().deciding((fact, test) -> fact);
    }

    @Override
    public Programs programs() {
      return Programs.read(Samples.file("straight.mlir"));
    }
  }

  /** Its facts are sets, in which the kit finds no number to move. */
  static class NoGrowth implements LatticeLaws<Subset<Integer>> {
    @Override
    public Lattice<Subset<Integer>> lattice() {
      return new Lattice<>() {
        @Override
        public Subset<Integer> bottom() {
          return Subset.empty();
        }

        @Override
        public Subset<Integer> top() {
          return Subset.all();
        }

        @Override
        public Subset<Integer> join(Subset<Integer> a, Subset<Integer> b) {
          return Lattices.<Integer>powerset().join(a, b);
        }

        @Override
        public Subset<Integer> widen(Subset<Integer> old, Subset<Integer> next) {
          return leq(next, old) ? old : top();
        }
      };
    }

    @Override
    public Arbitrary<Subset<Integer>> facts() {
      return Samples.subsets(Arbitraries.integers());
    }
  }

  static Stream<Arguments> subjects() {
    return Stream.of(
        arguments(SilentSemantics.class, "factsCoverEveryRun", "no run defined a value"),
        arguments(NoSource.class, "factsCoverEveryRun", "covers accepts bottom"),
        arguments(KnowsNothing.class, "factsCoverEveryRun", "was top. Supply programs"),
        arguments(NoSource.class, "whyFollowsRealEdges", "every fact was bottom"),
        arguments(FitsAllToOneFact.class, "transfersAreMonotone", "two different facts"),
        arguments(NoBranches.class, "decisionsAreMonotone", "with conditional branches"),
        arguments(NoGrowth.class, "wideningEndsOnAGrowingChain", "Override grow"));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void theLawSaysWhatToSupply(Class<?> subject, String law, String advice) {
    String message = Verdict.failure(subject, law);

    assertTrue(message.startsWith("Untested law: ") && message.contains(advice), message);
  }
}
