package dev.settle.planning.models;

import static dev.settle.planning.models.Problems.CPU;
import static dev.settle.planning.models.Problems.GPU;
import static dev.settle.planning.models.Problems.group;
import static dev.settle.planning.models.Problems.read;
import static dev.settle.planning.models.Problems.task;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tensorflow.proto.RunMetadata;

/**
 * The default CPU does 5e8 operations and moves 5e7 bytes in a millisecond; the GPU 1e10 and 5e8.
 */
class ModelCostsTest {
  private static final double LAUNCH = 0.005;
  private static final double CALL = 0.001;
  private static final double ROUNDING = 1e-12;
  private static final String X = input("x", shapes("1000 1000"));
  private static final String SQUARE = floats("square", "MatMul", "x", "x");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MatMul | transpose_a=b: true | 900 800 | 900 700 | 800 700 | 1008e6
          BatchMatMulV2 | adj_x=b: false | 2 500 400 | 2 400 300 | 2 500 300 | 240e6
          Einsum | equation=s: '...ab,bc->...ac'; N=i: 2 | 2 500 400 | 400 300 | 2 500 300 | 240e6
          Conv2D | padding=s: 'SAME'; strides=list { i: [1, 1, 1, 1] } | 1 100 100 32 | 5 5 32 64 | 1 100 100 64 | 1024e6
          DepthwiseConv2dNative | padding=s: 'SAME'; strides=list { i: [1, 1, 1, 1] } | 1 100 100 32 | 10 10 32 1 | 1 100 100 32 | 64e6
          MatrixSolve | adjoint=b: false | 400 400 | 400 100 | 400 100 | 160e6
          """)
  void countsTheOperationsOfAContraction(
      String op, String attributes, String a, String b, String result, double operations) {
    String[] parts =
        Stream.concat(Stream.of("a", "b", shapes(result)), Stream.of(attributes.split("; ")))
            .toArray(String[]::new);
    Problem problem =
        read(input("a", shapes(a)), input("b", shapes(b)), floats("y", op, parts)).problem();
    assertEquals(CALL + operations / 5e8, time(problem, "y", CPU), ROUNDING);
  }

  @Test
  void anElementwiseOpWaitsForMemory() {
    Workload workload = read(X, floats("y", "Relu", "x"));
    Problem problem = workload.problem();
    assertEquals(LAUNCH + 8e6 / 5e8, time(problem, "y", GPU), ROUNDING);
    assertEquals(0.01 + 4e6 / 1.2e7, problem.transfer(problem.edges().get(0), CPU, GPU), ROUNDING);
    assertEquals(
        new CostSource(CostSource.Origin.SHAPES, 0, List.of(), Optional.empty()), workload.costs());
  }

  @Test
  void aCpuPaysForEachElementOfAWindowAndForExponentials() {
    String pool =
        floats(
            "pool",
            "MaxPool",
            "image",
            "padding=s: 'SAME'",
            "ksize=list { i: [1, 3, 3, 1] }",
            "strides=list { i: [1, 1, 1, 1] }");
    Problem problem =
        read(
                X,
                input("image", shapes("1 100 100 100")),
                pool,
                floats("soft", "Softmax", "x"),
                floats("tanh", "Tanh", "x"),
                floats("relu", "Relu", "x"))
            .problem();
    assertEquals(CALL + 16 * 9e6 / 5e8, time(problem, "pool", CPU), ROUNDING);
    assertEquals(CALL + 16 * 12e6 / 5e8, time(problem, "soft", CPU), ROUNDING);
    assertEquals(CALL + 16 * 8e6 / 5e8, time(problem, "tanh", CPU), ROUNDING);
    assertEquals(CALL + 8e6 / 5e7, time(problem, "relu", CPU), ROUNDING);
    assertEquals(LAUNCH + 8e6 / 5e8, time(problem, "pool", GPU), ROUNDING);
  }

  @Test
  void takesABatchOfOneByDefault() {
    Workload workload =
        read(input("x", shapes("-1 1000")), floats("y", "Relu", "x"), input("z", shapes("2")));
    assertEquals(0, workload.costs().unknownShapes());
    assertEquals(1, workload.step().batch().orElseThrow());
    assertEquals(4000, workload.problem().edges().get(0).tensor().bytes());
  }

  @Test
  void takesGroupsAndKernelsFromThePlacer() {
    Problem problem =
        read(
                variable("v", "/gpu:7"),
                node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT"),
                floats("text", "AsString", "read"))
            .problem();
    assertEquals(group(problem, "v"), group(problem, "read"));
    assertEquals(4, problem.task(task(problem, "v")).size());
    assertTrue(problem.supports(task(problem, "v"), CPU));
    assertFalse(problem.supports(task(problem, "text"), GPU));
  }

  @Test
  void copiesAFunctionForEachCallAndKeepsTheCopiesTogether() {
    Problem problem =
        read(
                X,
                variable("v"),
                call("first", "f", "DT_FLOAT, DT_RESOURCE", "x", "v"),
                call("second", "f", "DT_FLOAT, DT_RESOURCE", "first", "v"),
                function(
                    "f",
                    "a DT_FLOAT, handle DT_RESOURCE",
                    "sum:z:0",
                    node("read", "ReadVariableOp", "handle", "dtype=DT_FLOAT"),
                    floats("sum", "AddV2", "a", "read:value:0")))
            .problem();
    assertEquals(List.of("first/sum", "second/read"), inputs(problem, "second/sum"));
    assertEquals(group(problem, "first/sum"), group(problem, "second/sum"));
    assertEquals(group(problem, "v"), group(problem, "second/read"));
    assertNotEquals(group(problem, "first"), group(problem, "first/sum"));
  }

  @Test
  void countsTheIterationsOfAFrame() {
    Workload counted = read(frame(integer("limit", 9)));
    assertEquals(4 * (CALL + 2e9 / 5e8), time(counted.problem(), "square", CPU), ROUNDING);
    assertEquals(CALL + 4.0 * 2 / 5e7, time(counted.problem(), "after", CPU), ROUNDING);
    assertEquals(group(counted.problem(), "merge"), group(counted.problem(), "next"));

    Workload open = read(frame(node("limit", "Placeholder", "dtype=DT_INT32")));
    assertEquals(128 * (CALL + 2e9 / 5e8), time(open.problem(), "square", CPU), ROUNDING);
    assertTrue(
        open.costs().notes().contains("Loops of unknown length count as 128 iterations: 1."));
    assertTrue(open.step().isGuess());
  }

  @Test
  void aTransferInALoopPaysItsDelayOnEachTrip() {
    Problem problem = read(frame(integer("limit", 9))).problem();
    Edge counter = problem.inputs(task(problem, "i")).get(0);
    assertEquals(4 * (0.01 + 4 / 1.2e7), problem.transfer(counter, CPU, GPU), ROUNDING);
  }

  @ParameterizedTest
  @CsvSource({
    "LessEqual, merge, bound, 9, AddV2, i, two, 5",
    "Greater, bound, merge, 9, AddV2, two, i, 4",
    "Greater, merge, bound, -9, Sub, i, two, 5",
    "GreaterEqual, merge, bound, -9, Sub, i, two, 6",
    "Less, merge, bound, 1, AddV2, i, two, 0",
    // The next value is not the counter's own plus a step, so the count is unknown.
    "Less, merge, bound, 9, AddV2, doubled, two, 128"
  })
  void countsUpAndDown(
      String test, String left, String right, int limit, String op, String a, String b, int trips) {
    String ints = "T=DT_INT32";
    String[] nodes =
        frame(
            integer("limit", limit) + node("doubled", "Mul", "i", "two", ints),
            node("less", test, left, right, ints),
            node("add", op, a, b, "^square", ints));

    assertEquals(trips * (CALL + 2e9 / 5e8), time(read(nodes).problem(), "square", CPU), ROUNDING);
  }

  @Test
  void aLoopMayCountDownFromWhereAnotherEnded() {
    String forward = String.join("\n", frame(integer("limit", 9)));
    String ints = "T=DT_INT32";
    String[] back =
        frame(
            integer("limit", 1),
            node("less", "Greater", "merge", "bound", ints),
            node("add", "Sub", "i", "two", "^square", ints));
    String backward =
        Arrays.stream(back)
            .map(text -> text.replaceAll("((?:name|input|s): ['\"]\\^?)", "$1back_"))
            .map(text -> text.replaceAll("(input: ['\"])back_first", "$1exit"))
            .collect(Collectors.joining("\n"));

    Problem problem = read(forward, backward).problem();

    assertEquals(4 * (CALL + 2e9 / 5e8), time(problem, "back_square", CPU), ROUNDING);
  }

  /** Returns {@code for (i = 1; i < limit; i += 2) x * x}. */
  private static String[] frame(String limit) {
    return frame(
        limit,
        node("less", "Less", "merge", "bound", "T=DT_INT32"),
        node("add", "AddV2", "i", "two", "^square", "T=DT_INT32"));
  }

  private static String[] frame(String limit, String test, String update) {
    String ints = "T=DT_INT32";
    String frame = "frame_name=s: 'loop'";
    return new String[] {
      X,
      limit,
      integer("first", 1),
      node("enter", "Enter", "first", ints, frame),
      node("bound", "Enter", "limit", ints, frame, "is_constant=b: true"),
      floats("inner", "Enter", "x", frame, "is_constant=b: true", shapes("1000 1000")),
      node("merge", "Merge", "enter", "next", ints, "N=i: 2"),
      test,
      node("cond", "LoopCond", "less"),
      node("switch", "Switch", "merge", "cond", ints),
      node("i", "Identity", "switch:1", ints),
      integer("two", 2, "^i"),
      floats("square", "MatMul", "inner", "inner", "^i"),
      update,
      node("next", "NextIteration", "add", ints),
      node("exit", "Exit", "switch", ints),
      node("after", "Neg", "exit", ints)
    };
  }

  @Test
  void countsTheIterationsOfAFunctionalLoop() {
    String library =
        """
        library {
          function {
            signature { name: 'cond' input_arg { name: 'i' type: DT_INT32 } output_arg { name: 'out' type: DT_BOOL } }
            %s %s ret { key: 'out' value: 'less:z:0' } }
          function {
            signature { name: 'body' input_arg { name: 'i' type: DT_INT32 } output_arg { name: 'out' type: DT_INT32 } }
            %s %s ret { key: 'out' value: 'add:z:0' } } }
        """
            .formatted(
                integer("limit", 50),
                node("less", "Less", "i", "limit:output:0", "T=DT_INT32"),
                integer("one", 1),
                node("add", "AddV2", "i", "one:output:0", "T=DT_INT32"))
            .replace("node {", "node_def {");
    String loop =
        node(
            "loop",
            "While",
            "zero",
            "T=list { type: DT_INT32 }",
            "cond=func { name: 'cond' }",
            "body=func { name: 'body' }");
    Problem problem = read(integer("zero", 0), loop, library).problem();
    assertEquals(50 * (CALL + 12 / 5e7), time(problem, "loop/body/add", CPU), ROUNDING);
    assertEquals(group(problem, "loop"), group(problem, "loop/body/add"));
  }

  @Test
  void countsTheIterationsOfACountedLoop() {
    String library =
        """
        library {
          function {
            signature { name: 'body' input_arg { name: 'i' type: DT_INT32 } input_arg { name: 'sum' type: DT_INT32 }
              output_arg { name: 'out' type: DT_INT32 } }
            %s ret { key: 'out' value: 'add:z:0' } } }
        """
            .formatted(node("add", "AddV2", "i", "sum", "T=DT_INT32"))
            .replace("node {", "node_def {");
    String types = "T=list { type: DT_INT32 }";
    String loop =
        node("loop", "For", "zero", "limit", "two", "zero", types, "body=func { name: 'body' }");
    Problem problem =
        read(integer("zero", 0), integer("limit", 50), integer("two", 2), loop, library).problem();
    assertEquals(25 * (CALL + 12 / 5e7), time(problem, "loop/body/add", CPU), ROUNDING);
  }

  @Test
  void aProfileGivesTimesThatScaleToOtherDevices() throws IOException {
    String text =
        """
        step_stats {
          dev_stats { device: '/job:localhost/replica:0/task:0/device:GPU:0'
            node_stats { node_name: 'square' op_start_rel_micros: 2 op_end_rel_micros: 12 } }
          dev_stats { device: '/device:GPU:0/stream:all'
            node_stats { node_name: 'square:MatMul' all_end_rel_micros: 605 }
            node_stats { node_name: 'square:MatMul' all_end_rel_micros: 400 } }
          dev_stats { device: '/device:GPU:0/stream:7'
            node_stats { node_name: 'square:MatMul' all_end_rel_micros: 605 } } }
        """;
    byte[] binary = TextFormat.parse(text, RunMetadata.class).toByteArray();
    for (Path file :
        List.of(
            Files.writeString(folder.resolve("text"), text),
            Files.write(folder.resolve("binary"), binary))) {
      Workload workload = read(Optional.of(file), X, SQUARE, floats("y", "Relu", "square"));
      assertEquals(1.005, time(workload.problem(), "square", GPU), ROUNDING);
      assertEquals(20.001, time(workload.problem(), "square", CPU), ROUNDING);
      List<String> notes = List.of("Ops that the profile lacks are costed by their shapes: 1.");
      assertEquals(CostSource.Origin.PROFILE, workload.costs().origin());
      assertEquals(notes, workload.costs().notes());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          node_stats { node_name: 'other' all_end_rel_micros: 5 }   | names no op of this model
          node_stats { node_name: 'square' all_end_rel_micros: -5 } | square is negative
          node_stats { nonsense }                                   | is not a RunMetadata
          ``                                                        | has no step_stats
          """)
  void refusesABadProfile(String stats, String cause) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("profile"),
            "step_stats { dev_stats { device: '/cpu:0' " + stats + " } }");
    Exception refusal =
        assertThrows(InputException.class, () -> read(Optional.of(file), X, SQUARE));
    assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
  }

  private static String shapes(String sizes) {
    return Arrays.stream(sizes.split(" "))
        .map(size -> "dim { size: " + size + " }")
        .collect(Collectors.joining(" ", "_output_shapes=list { shape { ", " } }"));
  }

  private static String integer(String name, int value, String... inputs) {
    String tensor = "value=tensor { dtype: DT_INT32 tensor_shape {} int_val: " + value + " }";
    return node(
        name,
        "Const",
        Stream.concat(Stream.of(inputs), Stream.of("dtype=DT_INT32", tensor))
            .toArray(String[]::new));
  }

  private static double time(Problem problem, String name, int device) {
    return problem.time(task(problem, name), device);
  }

  private static List<String> inputs(Problem problem, String name) {
    return problem.inputs(task(problem, name)).stream()
        .map(Edge::source)
        .map(task -> problem.task(task).name())
        .toList();
  }
}
