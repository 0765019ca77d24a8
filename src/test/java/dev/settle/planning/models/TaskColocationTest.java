package dev.settle.planning.models;

import static dev.settle.planning.models.Problems.GPU;
import static dev.settle.planning.models.Problems.group;
import static dev.settle.planning.models.Problems.read;
import static dev.settle.planning.models.Problems.task;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Problem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules that a plan must keep because of nodes that TensorFlow adds to a model. */
class TaskColocationTest {

  private static final String SIZE = node("size", "Placeholder", "dtype=DT_INT32");

  /** A loop that hands its one variant straight back. */
  private static final String LOOP_FUNCTIONS =
      """
      library {
        function {
          signature { name: 'cond' input_arg { name: 'list' type: DT_VARIANT }
                      output_arg { name: 'out' type: DT_BOOL } }
          node_def { name: 'more' op: 'Placeholder' attr { key: 'dtype' value { type: DT_BOOL } } }
          ret { key: 'out' value: 'more:output:0' } }
        function {
          signature { name: 'body' input_arg { name: 'list' type: DT_VARIANT }
                      output_arg { name: 'out' type: DT_VARIANT } }
          ret { key: 'out' value: 'list' } } }
      """;

  /** The nodes that carry a list round a loop ask for the device of the op that made it. */
  @Test
  void aListOfStringsThatEntersALoopIsMadeOnTheHost() {
    Problem floats = read(SIZE, list("DT_FLOAT"), loop("list"), LOOP_FUNCTIONS).problem();
    assertTrue(floats.supports(task(floats, "list"), GPU));
    Problem strings = read(SIZE, list("DT_STRING"), loop("list"), LOOP_FUNCTIONS).problem();
    assertFalse(strings.supports(task(strings, "list"), GPU));
    assertFalse(strings.supports(task(strings, "loop"), GPU));
  }

  @Test
  void aLoopKeepsItsOwnColocation() {
    Problem problem = read(SIZE, list("DT_FLOAT"), loop("list", "@size"), LOOP_FUNCTIONS).problem();
    assertEquals(group(problem, "size"), group(problem, "loop"));
    assertNotEquals(group(problem, "list"), group(problem, "loop"));
  }

  @Test
  void anOpTiedToAnArgumentStaysWithItsSourceInCaseTheCallIsInlined() {
    Problem problem =
        read(
                input("x"),
                call("call", "f", "DT_FLOAT", "x"),
                function("f", "a DT_FLOAT", "y:y:0", floats("y", "Tanh", "a", "@a")))
            .problem();
    assertEquals(group(problem, "x"), group(problem, "call/y"));
  }

  private static String list(String element) {
    return node(
        "list",
        "TensorListReserve",
        "size",
        "size",
        "element_dtype=" + element,
        "shape_type=DT_INT32");
  }

  private static String loop(String... inputs) {
    List<String> parts = new ArrayList<>(List.of(inputs));
    parts.add("T=list { type: DT_VARIANT }");
    parts.add("cond=func { name: 'cond' }");
    parts.add("body=func { name: 'body' }");
    parts.add("_lower_using_switch_merge=b: true");
    return node("loop", "While", parts.toArray(String[]::new));
  }
}
