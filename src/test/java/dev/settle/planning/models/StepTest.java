package dev.settle.planning.models;

import static dev.settle.planning.models.Problems.GPU;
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
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.score.Scorer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepTest {
  private static final String X =
      input("x", "shape=shape { dim { size: 1000 } dim { size: 1000 } }");

  @Test
  void aFetchNeedsOnlyWhatLeadsToIt() {
    Workload workload =
        read(
            Step.DEFAULT.withFetch("a:0"),
            X,
            floats("a", "Relu", "x"),
            floats("b", "Neg", "a", "/gpu:1"),
            floats("c", "Neg", "a"));
    assertEquals(Set.of("x", "a"), names(workload));
    Plan plan = Plan.of(workload.problem(), new int[2]);
    assertTrue(workload.devicesOutside(plan).get("b").endsWith("GPU:1"));
    assertTrue(workload.devicesOutside(plan).get("c").endsWith("CPU:0"));
  }

  @Test
  void aFunctionKeepsItsResultsControlOutputsAndSideEffects() {
    Workload workload =
        read(
            Step.DEFAULT.withFetch("call"),
            X,
            variable("v"),
            floats("ignored", "Neg", "x"),
            call("call", "f", "DT_FLOAT, DT_FLOAT, DT_RESOURCE", "x", "ignored", "v"),
            function(
                "f",
                "a DT_FLOAT, b DT_FLOAT, handle DT_RESOURCE",
                "result:y:0",
                floats("result", "Neg", "a"),
                floats("dead", "Neg", "b"),
                floats("awaited", "Neg", "a"),
                node("unread", "ReadVariableOp", "handle", "dtype=DT_FLOAT"),
                node("write", "AssignVariableOp", "handle", "a", "dtype=DT_FLOAT"),
                "control_ret { key: 'awaited' value: 'awaited' }"));
    assertEquals(
        Set.of("x", "v", "call", "call/result", "call/awaited", "call/write"), names(workload));
  }

  @Test
  void aGraphWithNoSignatureLeavesOutItsInitialisers() {
    Workload workload =
        read(
            X,
            variable("v"),
            input("first"),
            node("v/Assign", "AssignVariableOp", "v", "first", "dtype=DT_FLOAT"),
            node("init", "NoOp", "^v/Assign"),
            node("update", "AssignVariableOp", "v", "x", "dtype=DT_FLOAT"));
    assertEquals(Set.of("x", "v", "update"), names(workload));
  }

  @Test
  void workThatWaitsForAnInitialiserIsPartOfTheStep() {
    Workload workload =
        read(
            X,
            variable("v"),
            node("v/Assign", "AssignVariableOp", "v", "x", "dtype=DT_FLOAT"),
            node("init", "NoOp", "^v/Assign"),
            floats("y", "Relu", "x", "^init"));
    assertTrue(names(workload).contains("y"));
  }

  @Test
  void bindsOpenDimensions() {
    String[] model = {
      input("x", "shape=shape { dim { size: -1 } dim { size: -1 } }"),
      input("y", "shape=shape { dim { size: -1 } dim { size: 3 } }"),
      floats("a", "Relu", "x"),
      floats("b", "Relu", "y")
    };
    Workload shaped = read(Step.DEFAULT.withShape("x", "8x50"), model);
    assertEquals(8 * 50 * 4, bytesInto(shaped, "a"));
    assertEquals(8 * 3 * 4, bytesInto(shaped, "b"));
    assertFalse(shaped.step().isGuess());

    Workload open = read(Step.DEFAULT.withBatch(2), model);
    assertEquals(2 * 128 * 4, bytesInto(open, "a"));
    assertTrue(open.step().isGuess());
    assertTrue(open.costs().notes().get(0).contains("--shape x=2x128"));
  }

  @Test
  void aTensorOfUnknownShapeIsAsLargeAsTheLargest() {
    Workload workload = read(X, input("any"), floats("a", "Relu", "x"), floats("b", "Relu", "any"));
    assertEquals(4e6, bytesInto(workload, "b"));
    assertEquals(2, workload.costs().unknownShapes());
    assertTrue(workload.step().isGuess());
  }

  @Test
  void branchesGainNothingFromTwoDevices() {
    Problem problem = read(branches(node("p", "Placeholder", "dtype=DT_BOOL"))).problem();
    int[] devices = new int[problem.taskCount()];
    Arrays.fill(devices, GPU);
    double together = Scorer.score(problem, Plan.of(problem, devices)).value().orElseThrow();
    devices[task(problem, "if/else/square")] = GPU + 1;
    double apart = Scorer.score(problem, Plan.of(problem, devices)).value().orElseThrow();
    assertTrue(apart > together, apart + " against " + together);
  }

  @Test
  void aBranchThatIsRuledOutCostsNothing() {
    String never = "value=tensor { dtype: DT_BOOL tensor_shape {} bool_val: false }";
    Set<String> names = names(read(branches(node("p", "Const", "dtype=DT_BOOL", never))));
    assertTrue(names.contains("if/else/square"));
    assertFalse(names.contains("if/then/square"));
  }

  private static String[] branches(String predicate) {
    String square = floats("square", "MatMul", "a", "a");
    return new String[] {
      input("x", "shape=shape { dim { size: 9000 } dim { size: 9000 } }"),
      predicate,
      node(
          "if",
          "If",
          "p",
          "x",
          "Tcond=DT_BOOL",
          "Tin=list { type: DT_FLOAT }",
          "Tout=list { type: DT_FLOAT }",
          "then_branch=func { name: 'f' }",
          "else_branch=func { name: 'g' }",
          "_lower_using_switch_merge=b: true"),
      function("f", "a DT_FLOAT", "square:product:0", square).replaceFirst("}$", ""),
      function("g", "a DT_FLOAT", "square:product:0", square).replaceFirst("^library \\{", "")
    };
  }

  @Test
  void aCompiledCallWaitsForAllItsInputsOnOneDevice() {
    Problem problem =
        read(
                X,
                call("call", "f", "DT_FLOAT", "x", "_XlaMustCompile=b: true"),
                floats("after", "Neg", "call"),
                function("f", "a DT_FLOAT", "inner:y:0", floats("inner", "Neg", "a")))
            .problem();
    assertEquals(task(problem, "x"), problem.inputs(task(problem, "call/(start)")).get(0).source());
    assertEquals(task(problem, "call"), problem.inputs(task(problem, "after")).get(0).source());
    assertEquals(Problems.group(problem, "call"), Problems.group(problem, "call/inner"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"PyFunc", "EagerPyFunc"})
  void anOpaqueOpNeedsAProfileOnlyIfTheStepRunsIt(String op) {
    String types = "list { type: DT_FLOAT }";
    String[] model = {
      X,
      floats("a", "Relu", "x"),
      node("py", op, "a", "token=s: 't'", "Tin=" + types, "Tout=" + types)
    };
    String refusal = assertThrows(InputException.class, () -> read(model)).getMessage();
    assertTrue(refusal.contains(op) && refusal.contains("--profile"), refusal);
    assertEquals(List.of(), read(Step.DEFAULT.withFetch("a"), model).costs().notes());
  }

  private static double bytesInto(Workload workload, String name) {
    return workload.problem().inputs(task(workload.problem(), name)).get(0).tensor().bytes();
  }

  private static Set<String> names(Workload workload) {
    return IntStream.range(0, workload.problem().taskCount())
        .mapToObj(task -> workload.problem().task(task).name())
        .collect(Collectors.toSet());
  }
}
