package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.Uniformity;
import dev.settle.lattice.Lattices;
import dev.settle.properties.generators.Programs;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.junit.jupiter.api.Test;

/** Control dependence, against threads that run side by side. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class UniformityTest {
  private static final Analysis<Boolean> TAINT =
      Analysis.<Boolean>forward(
              "taint", Lattices.ANY, (op, result, in) -> op.is("gpu.thread_id") || in.joined())
          .boundary(unseen -> false);

  private abstract static class Laws implements UniformityLaws<Boolean> {
    @Override
    public Arbitrary<Boolean> facts() {
      return Samples.booleans();
    }

    @Override
    public boolean mayDiffer(Boolean isDivergent) {
      return isDivergent;
    }
  }

  @Group
  class OfThreads extends Laws {
    @Override
    public Analysis<Boolean> analysis() {
      return Uniformity.ANALYSIS;
    }

    @Override
    public Programs programs() {
      return Programs.threads().withUnknownFlow();
    }
  }

  @Group
  class ImplicitFlows extends Laws {
    private final Analysis<Boolean> leaks = TAINT.withControlDependence();

    @Override
    public Analysis<Boolean> analysis() {
      return leaks;
    }
  }

  static class FollowsOnlyData extends Laws {
    @Override
    public Analysis<Boolean> analysis() {
      return TAINT;
    }
  }

  static class HasNoThreadId extends FollowsOnlyData {
    @Override
    public Programs runnablePrograms() {
      return Programs.read(Samples.file("straight.mlir"));
    }
  }

  @Test
  void theLawFindsADifferenceThatABranchMakes() {
    String message = Verdict.failure(FollowsOnlyData.class, "factsCoverEveryDifference");

    assertTrue(message.contains("is said to be uniform, but"), message);
    assertTrue(Verdict.counterexample(message).ops().size() <= 25, message);
  }

  @Test
  void theLawSaysWhenNoThreadsDiffered() {
    String message = Verdict.failure(HasNoThreadId.class, "factsCoverEveryDifference");

    assertTrue(message.contains("Interpreter.withThreadId"), message);
  }
}
