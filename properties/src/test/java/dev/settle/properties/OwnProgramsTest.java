package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.InputException;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.Interval;
import dev.settle.properties.generators.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The laws on a user's own files, one of which has an op that the interpreter is taught. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class OwnProgramsTest {
  static final Interpreter REPEATING =
      new Interpreter()
          .withRegions(
              "my.repeat",
              (op, operands, code) -> {
                List<Long> state = operands;
                for (long i = op.attributes().integer("times").orElseThrow(); i > 0; i--) {
                  state = code.run(0, state);
                }
                return state;
              });

  @Group
  class RangesOnFiles implements SoundnessLaws<Interval, Long> {
    @Override
    public Analysis<Interval> analysis() {
      return Ranges.ANALYSIS;
    }

    @Override
    public Arbitrary<Interval> facts() {
      return Samples.intervals();
    }

    @Override
    public Programs programs() {
      return Programs.read(Path.of("src/test/resources/programs"));
    }

    @Override
    public Semantics<Long> semantics() {
      return REPEATING;
    }

    @Override
    public boolean covers(Interval fact, Value value, Long held) {
      return fact.contains(value.type().equals(Types.I1) ? -held : held);
    }
  }

  static class Careless extends BrokenAnalysesTest.RangesWithoutWrapAround {
    @Override
    public Programs programs() {
      return Programs.read(Samples.file("straight.mlir"), Samples.file("loops.mlir"));
    }
  }

  @Test
  void aFailureNamesTheFileAndItsValue() {
    String message = Verdict.failure(Careless.class, "factsCoverEveryRun");

    assertTrue(message.contains("%wraps holds -56") && message.contains("loops.mlir:"), message);
  }

  @Test
  void aFaultyFileIsRefusedAtOnce(@TempDir Path folder) throws IOException {
    assertThrows(IllegalArgumentException.class, () -> Programs.read(folder));
    Files.writeString(folder.resolve("bad.mlir"), "func.func @f(");

    String message = assertThrows(InputException.class, () -> Programs.read(folder)).getMessage();

    assertTrue(message.contains("bad.mlir:1"), message);
  }
}
