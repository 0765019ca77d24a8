package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Lattices;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.generators.Scope;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A taint analysis trusts unseen code, so no boundary of top hides a fact that an unknown op loses.
 * In a run, the secret is a number that nothing but {@code test.secret} makes.
 */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class TaintSoundnessTest {
  private static final String SOURCE = "test.secret";
  private static final long SECRET = 0x5EC2E7;
  private static final Type TENSOR = Type.tensor(Types.I32);

  private static final Analysis<Boolean> TAINT =
      Analysis.<Boolean>forward(
              "taint", Lattices.ANY, (op, result, in) -> op.is(SOURCE) || in.joined())
          .boundary(unseen -> false);

  private abstract static class Laws implements SoundnessLaws<Boolean, Long> {
    @Override
    public Analysis<Boolean> analysis() {
      return TAINT;
    }

    @Override
    public Arbitrary<Boolean> facts() {
      return Samples.booleans();
    }

    @Override
    public Programs programs() {
      return Programs.controlFlow(Types.I32).with(Laws::secret).withUnknownFlow();
    }

    static void secret(Scope scope) {
      scope.op(SOURCE).build(scope.type());
    }

    @Override
    public Semantics<Long> semantics() {
      return new Interpreter().with(SOURCE, (op, operands) -> List.of(SECRET));
    }

    @Override
    public boolean covers(Boolean tainted, Value value, Long held) {
      return tainted || held != SECRET;
    }
  }

  @Group
  class OnIntegers extends Laws {}

  @Group
  class OnTensors extends Laws {
    @Override
    public Programs programs() {
      return Programs.controlFlow(TENSOR).with(Laws::secret, this::forLoop).withUnknownFlow();
    }

    private void forLoop(Scope scope) {
      scope
          .op("tf.For", scope.values(Collections.nCopies(4, TENSOR)))
          .with("body", scope.callee(List.of(TENSOR, TENSOR), List.of(TENSOR)))
          .build(TENSOR);
    }

    @Override
    public Semantics<Long> semantics() {
      return new Interpreter()
          .with(SOURCE, (op, operands) -> List.of(SECRET))
          .with("tf.Const", (op, operands) -> List.of(literal(op)));
    }

    private static long literal(Op op) {
      return op.attributes().get("value", Attribute.Dense.class).orElseThrow().integers().get(0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        %r = "my.region"() ({
          "my.tail_call"() {callee = @secret} : () -> ()
        }) : () -> i32""",
        """
        %r = "my.call"() {callee = @forwards} : () -> i32""",
        """
        %f = func.constant @forwards : () -> i32
        %r = func.call_indirect %f() : () -> i32""",
        "%r = func.call @forwards() : () -> i32"
      })
  void whatATerminatorsCalleeReturnsLeavesItsRegion(String statements) {
    OpGraph graph =
        MlirReader.read(
            """
            func.func private @secret() -> i32 {
              %%secret = "test.secret"() : () -> i32
              return %%secret : i32
            }
            func.func private @forwards() -> i32 {
              "my.tail_call"() {callee = @secret} : () -> ()
            }
            func.func @main() {
              %s
              "test.sink"(%%r) : (i32) -> ()
              return
            }"""
                .formatted(statements));
    Op sink = graph.ops().stream().filter(op -> op.is("test.sink")).findFirst().orElseThrow();

    assertTrue(new Solver().solve(graph, TAINT).get(TAINT, sink.operand(0)));
  }

  /** Stands for a solver that loses what passes through one kind of unknown op. */
  private abstract static class DropsAt extends Laws {
    private final String opName;

    DropsAt(String opName) {
      this.opName = opName;
    }

    @Override
    public Analysis<Boolean> analysis() {
      return TAINT.along(
          (link, fact, tested) -> fact && !(link.isAssumed() && link.from().is(opName)));
    }
  }

  static class DropsAtRegions extends DropsAt {
    DropsAtRegions() {
      super("test.region");
    }
  }

  static class DropsAtExits extends DropsAt {
    DropsAtExits() {
      super("test.exit");
    }
  }

  static class DropsAtBranches extends DropsAt {
    DropsAtBranches() {
      super("test.branch");
    }
  }

  static class DropsAtNamedFunctions extends DropsAt {
    DropsAtNamedFunctions() {
      super("test.call");
    }
  }

  static class DropsAtIndirectCalls extends DropsAt {
    DropsAtIndirectCalls() {
      super("func.call_indirect");
    }
  }

  static class DropsAtInductionVariables extends Laws {
    @Override
    public Analysis<Boolean> analysis() {
      return TAINT.regionArguments((op, argument, in) -> false);
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(DropsAtRegions.class, "test.region"),
        arguments(DropsAtExits.class, "test.exit"),
        arguments(DropsAtBranches.class, "test.branch"),
        arguments(DropsAtNamedFunctions.class, "test.call"),
        arguments(DropsAtIndirectCalls.class, "func.call_indirect"),
        arguments(DropsAtInductionVariables.class, "scf.for"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void theLawFindsAFactThatIsDropped(Class<?> subject, String culprit) {
    String message = Verdict.failure(subject, "factsCoverEveryRun");

    assertTrue(message.contains("holds " + SECRET + ", but its fact is false"), message);
    List<Op> ops = Verdict.counterexample(message).ops();
    assertTrue(ops.size() <= 20 && ops.stream().anyMatch(op -> op.is(culprit)), message);
  }
}
