package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TfLoopRangesTest {
  private static final String FUNCTIONAL =
      """
      func.func @main(%n: tensor<i32>) -> tensor<i32> {
        %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
        %ten = "tf.Const"() {value = dense<10> : tensor<i32>} : () -> tensor<i32>
        %end, %same = "LOOP"(%zero, LIMIT) {cond = @test, body = @step}
            : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
        return %end : tensor<i32>
      }
      func.func private @test(%tested: tensor<i32>, %limit: tensor<i32>) -> tensor<i1> {
        %go = tf_executor.graph {
          %less, %a = tf_executor.island wraps "tf.Less"(%tested, %limit)
              : (tensor<i32>, tensor<i32>) -> tensor<i1>
          %both, %b = tf_executor.island wraps "tf.LogicalAnd"(%less, %less)
              : (tensor<i1>, tensor<i1>) -> tensor<i1>
          %copy, %c = tf_executor.island wraps "tf.Identity"(%both) : (tensor<i1>) -> tensor<i1>
          tf_executor.fetch %copy : tensor<i1>
        }
        return %go : tensor<i1>
      }
      func.func private @step(%i: tensor<i32>, %l: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
        %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
        %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
        return %next, %l : tensor<i32>, tensor<i32>
      }
      """;

  private static Interval range(String program, String name) {
    OpGraph graph = MlirReader.read(program);
    Value value =
        graph.ops().stream()
            .flatMap(op -> Stream.concat(op.results().stream(), op.regionArguments().stream()))
            .filter(it -> it.name().equals(Optional.of(name)))
            .findFirst()
            .orElseThrow();
    return new Solver().solve(graph, Ranges.ANALYSIS).get(Ranges.ANALYSIS, value);
  }

  @Test
  void aConditionInAnotherFunctionBoundsTheCounter() {
    for (String loop : List.of("tf.While", "tf.StatelessWhile")) {
      String program = FUNCTIONAL.replace("LOOP", loop).replace("LIMIT", "%ten");
      assertEquals(new Interval(0, 9), range(program, "%i"));
      assertEquals(new Interval(0, 10), range(program, "%tested"));
      assertEquals(Interval.of(10), range(program, "%end"));
    }
  }

  @Test
  void aConditionOfUnknownRankBoundsTheCounterToo() {
    String program =
        FUNCTIONAL
            .replace("LOOP", "tf.While")
            .replace("LIMIT", "%ten")
            .replace("tensor<i1>", "tensor<*xi1>");
    assertEquals(new Interval(0, 9), range(program, "%i"));
  }

  @Test
  void anUnknownLimitStillKeepsTheCounterFromWrapping() {
    String program = FUNCTIONAL.replace("LOOP", "tf.While").replace("LIMIT", "%n");
    assertEquals(new Interval(0, Integer.MAX_VALUE - 1), range(program, "%i"));
  }

  @Test
  void aRegionsPredicateIsSeenThroughItsCopies() {
    String program =
        """
        func.func @main() -> tensor<i32> {
          %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
          %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
          %ten = "tf.Const"() {value = dense<10> : tensor<i32>} : () -> tensor<i32>
          %end = "tf.WhileRegion"(%zero) ({
          ^test(%tested: tensor<i32>):
            %less = "tf.Less"(%tested, %ten) : (tensor<i32>, tensor<i32>) -> tensor<i1>
            %copy = "tf.Identity"(%less) : (tensor<i1>) -> tensor<i1>
            %go = "tf.ToBool"(%copy) : (tensor<i1>) -> tensor<i1>
            "tf.Yield"(%go) : (tensor<i1>) -> ()
          }, {
          ^step(%i: tensor<i32>):
            %next = "tf.AddV2"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
            "tf.Yield"(%next) : (tensor<i32>) -> ()
          }) {is_stateless = true} : (tensor<i32>) -> tensor<i32>
          return %end : tensor<i32>
        }
        """;
    assertEquals(new Interval(0, 9), range(program, "%i"));
    assertEquals(new Interval(10, 12), range(program, "%end"));
  }
}
