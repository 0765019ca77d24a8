package dev.settle.passes.builtin.variables;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Func;
import dev.settle.passes.builtin.Optimised;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlToDataOutputsTest {
  private static final String WRITE = "\"tf.AssignVariableOp\"(%w, %x) : (!R, !T) -> ()";
  private static final String PURE = "\"tf.NoOp\"() : () -> ()";
  private static final String CONDITION =
      """
      func.func private @more(%w: !R {tf.note}, %x: !T) -> !T {
        %r = tf_executor.graph { tf_executor.fetch %x : !T }
        return %r : !T
      }
      """;

  private static String loop(String body) {
    return "\"tf.While\"(%w, %x) {body = @"
        + body
        + ", cond = @more, is_stateless = false} : (!R, !T) -> (!R, !T)";
  }

  /** Returns a function whose graph has one op, and fetches that op's control. */
  private static String function(String name, String op) {
    return """
        func.func @NAME(%w: !R, %x: !T) -> (!R {tf.note}, !T) {
          %r:2 = tf_executor.graph {
            RESULTS %done = tf_executor.island wraps OP
            tf_executor.fetch %w, %x, %done : !R, !T, !tf_executor.control
          }
          return %r#0, %r#1 : !R, !T
        }
        """
        .replace("NAME", name)
        .replace("RESULTS", op.endsWith("()") ? "" : "%out:2,")
        .replace("OP", op);
  }

  private static Optimised run(String... functions) {
    String text = String.join("", functions) + CONDITION;
    return Optimised.by("tf-executor-convert-control-to-data-outputs", text);
  }

  private static List<Integer> arities(Optimised result) {
    return result.graph().functions().stream().map(Func::arguments).map(List::size).toList();
  }

  @Test
  void aLoopInALoopGetsItsChainAndIsOnTheOuterOne() {
    Optimised result =
        run(
            function("main", loop("outer")),
            function("outer", loop("inner")),
            function("inner", WRITE));
    assertEquals(List.of(), result.messages());
    assertEquals(List.of(2, 3, 3, 3), arities(result));
  }

  @Test
  void bodiesThatShareAConditionButNotANumberOfChainsKeepTheirArguments() {
    Optimised result =
        run(
            function("first", loop("writes")),
            function("second", loop("rests")),
            function("writes", WRITE),
            function("rests", PURE));
    assertEquals(List.of(2, 2, 2, 2, 2), arities(result));
    assertEquals(1, result.messages().size());
    assertTrue(result.messages().get(0).contains("warning: 'func.func' op keeps its control"));
  }

  @Test
  void aBodyThatIsAlsoCalledKeepsItsArguments() {
    String call = "\"tf.StatefulPartitionedCall\"(%w, %x) {f = @body} : (!R, !T) -> (!R, !T)";
    Optimised result =
        run(function("main", loop("body")), function("other", call), function("body", WRITE));
    assertEquals(List.of(2, 2, 2, 2), arities(result));
    assertEquals(1, result.messages().size());
  }

  @Test
  void aWriteInAPartitionedCallIsChained() {
    String call = "\"tf.PartitionedCall\"(%w, %x) {f = @write} : (!R, !T) -> (!R, !T)";
    Optimised result =
        run(function("main", loop("body")), function("body", call), function("write", WRITE));
    assertEquals(List.of(2, 3, 2, 3), arities(result));
  }
}
