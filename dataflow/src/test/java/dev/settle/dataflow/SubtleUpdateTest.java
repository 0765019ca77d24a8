package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits whose effect a solver could miss, or take for a fault. */
class SubtleUpdateTest {
  /** Each result has its op's device, or else the devices of the operand in the same place. */
  private static final Analysis<Subset<String>> PAIRWISE =
      Analysis.forward(
          "pairwise",
          Lattices.powerset(),
          (op, result, in) -> op.device().map(Subset::of).orElseGet(() -> in.get(result)));

  private final OpGraph graph = new OpGraph();
  private final Builder main = Builder.function(graph, "main");
  private final Value a = main.op("t.op").on("A").value();
  private final Value b = main.op("t.op").on("B").value();
  private final Value moved = main.op("t.op").on("A").value();

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void aWideOpSeesOneInputChangeWhileTheirJoinDoesNot(boolean isOnACycle) {
    List<Value> operands = new ArrayList<>(Collections.nCopies(Terms.WIDE, a));
    operands.add(b);
    operands.set(1, main.op("t.op", main.op("t.op", moved).value()).value());
    Op wide = main.op("t.op", operands).build(Collections.nCopies(operands.size(), Builder.TENSOR));
    if (isOnACycle) {
      wide.input(0).set(wide.result(0));
    }
    Solution solution = new Solver().solve(graph, PAIRWISE);

    solution.update(() -> moved.owner().setDevice("B"));

    assertEquals(Subset.of("B"), solution.get(PAIRWISE, wide.result(1)));
  }

  @Test
  void checkedModeDoesNotCompareAnEditedOpWithWhatItWas() {
    Value source = main.op("t.op").value();
    Value user = main.op("t.op", source).on("A").value();
    Solution solution = new Solver().checked().solve(graph, LOCATION);

    solution.update(
        () -> {
          source.owner().setDevice("A");
          user.owner().setDevice("B");
        });

    assertEquals("B", Example.show(solution, LOCATION, List.of(user)));
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void aReaderSeesAConstantChangeFarFromTheEdit(boolean rewires) {
    Example example =
        Example.of(
            """
            %one = arith.constant 1 : i32
            %zero = arith.constant 0 : i32
            %near = arith.addi %one, %one : i32
            %far = arith.addi %near, %near : i32
            %farther = arith.addi %far, %far : i32
            %reader = "t.op"(%farther) : (i32) -> i32
            """);
    Analysis<Flat<Attribute>> reads =
        Analysis.<Flat<Attribute>>forward(
                "reads",
                Lattices.flat(),
                (op, result, in) -> op.is("t.op") ? in.operand(Constants.ANALYSIS, 0) : Flat.top())
            .reading(Constants.ANALYSIS);
    Solution solution = new Solver().solve(example.graph(), reads);
    Value zero = example.value("%zero");
    Runnable rewire = () -> example.op("%near").setOperands(List.of(zero, zero));
    Runnable rewrite = () -> example.op("%one").setAttribute("value", Attribute.of(0, Types.I32));

    solution.update(rewires ? rewire : rewrite);

    assertEquals(
        Flat.of(Attribute.of(0, Types.I32)), solution.get(reads, example.value("%reader")));
  }
}
