package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.properties.generators.Devices;
import dev.settle.properties.generators.Programs;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import org.junit.jupiter.api.Test;

/** The worked example of docs/verification.md: TensorFlow's {@code SetDevice} overwrites. */
class OverwritingSetDeviceTest {
  private static final Type TENSOR = Builder.TENSOR;

  /** Gives each operand the device of the execute op that it reaches. */
  static Analysis<Flat<String>> executedOn(Lattice<Flat<String>> lattice) {
    return Analysis.backward(
            "executed-on",
            lattice,
            (op, operand, results) ->
                op.is("tf.TPUExecute") ? Flat.of(op.device().orElse("")) : results.joined())
        .boundary(unseen -> Flat.bottom());
  }

  static final class Overwriting implements Lattice<Flat<String>> {
    @Override
    public Flat<String> bottom() {
      return Flat.bottom();
    }

    @Override
    public Flat<String> top() {
      return Flat.top();
    }

    @Override
    public Flat<String> join(Flat<String> old, Flat<String> next) {
      return next.isBottom() ? old : next;
    }
  }

  static class SetDeviceLaws implements AnalysisLaws<Flat<String>> {
    @Override
    public Analysis<Flat<String>> analysis() {
      return executedOn(new Overwriting());
    }

    @Override
    public Arbitrary<Flat<String>> facts() {
      return Devices.names().map(name -> Flat.of(name.toString()));
    }

    @Override
    public Programs programs() {
      return Programs.controlFlow(TENSOR)
          .with(
              scope -> scope.op("tf.TPUExecute", scope.value(TENSOR)).on(scope.device()).build(),
              scope -> scope.op("tf.TPUCopyWithDynamicShape", scope.value(TENSOR)).build(TENSOR));
    }
  }

  static class Joining extends SetDeviceLaws {
    @Override
    public Analysis<Flat<String>> analysis() {
      return executedOn(Lattices.flat());
    }
  }

  @Test
  void theKitFindsASmallGraphOnWhichOrderMatters() {
    String message = Verdict.failure(SetDeviceLaws.class, "opOrderDoesNotMatter");
    assertTrue(
        message.startsWith(
            "Broken law: the answer does not depend on the order of independent ops."),
        message);
    List<Op> ops = Verdict.counterexample(message).ops();
    assertTrue(ops.size() <= 6, message);
    assertEquals(
        2,
        ops.stream().filter(op -> op.is("tf.TPUExecute")).map(Op::device).distinct().count(),
        message);
  }

  @Test
  void theLatticeLawsNameTheCause() {
    assertTrue(
        Verdict.failure(SetDeviceLaws.class, "joinCommutes").contains("join is commutative"));
  }

  @Test
  void joiningMendsIt() {
    assertEquals(Optional.empty(), Verdict.of(Joining.class, "opOrderDoesNotMatter"));
    assertEquals(Optional.empty(), Verdict.of(Joining.class, "joinCommutes"));
  }
}
