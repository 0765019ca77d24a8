package dev.settle.placer.fix;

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

import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import dev.settle.tensorflow.Models;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixerTest {
  private static final String TWO_JOBS = "ps:1:cpu=1;worker:2:cpu=1,gpu=2";

  private static Repair fix(Model model, String devices, String... moves) {
    List<Move> parsed = Stream.of(moves).map(Move::parse).toList();
    return Fixer.fix(model, Cluster.parse(devices), PlacerOptions.DEFAULT, parsed);
  }

  private static List<String> edits(String devices, String... pieces) {
    Repair repair = fix(Models.of(pieces), devices);
    assertEquals(List.of(), repair.incurable());
    return repair.changes().stream().map(Journal.Entry::describe).toList();
  }

  @Test
  void curesWhatCheckFinds(@TempDir Path folder) {
    Path file = Corpus.example("broken.pbtxt");
    Path output = folder.resolve("fixed.pbtxt");

    Model model = Model.readLeniently(file);
    Cluster cluster = Cluster.parse("cpu=1,gpu=1");
    Check check = Check.run(model, cluster, PlacerOptions.DEFAULT);
    Repair repair = Fixer.fix(model, cluster, PlacerOptions.DEFAULT, List.of());
    if (repair.isSound()) {
      ModelWriter.write(model, output);
    }

    assertEquals(3, check.problems().size());
    assertEquals(
        List.of(), Check.run(Model.read(output), cluster, PlacerOptions.DEFAULT).problems());
  }

  @Test
  void movesOneVariableRatherThanAllThatIsTiedToIt() {
    List<String> edits =
        edits(
            "cpu=1,gpu=2",
            variable("table", "/gpu:0"),
            variable("a", "/gpu:1", "@table"),
            variable("b", "/gpu:1", "@table"),
            variable("c", "/gpu:1", "@table"));

    assertEquals(1, edits.size());
    assertTrue(edits.get(0).startsWith("table: "), edits::toString);
  }

  @Test
  void dropsOneTieRatherThanManyRequests() {
    assertEquals(
        List.of("b: drop loc:@a from _class"),
        edits(
            "cpu=1,gpu=2",
            input("a", "/gpu:0"),
            input("a2", "/gpu:0", "@a"),
            input("b", "/gpu:1", "@a"),
            input("b2", "/gpu:1", "@b")));
  }

  @Test
  void leavesTheSoundCallsOfASharedFunctionAlone() {
    List<String> pieces = new ArrayList<>();
    pieces.add(
        function(
            "f",
            "v DT_RESOURCE",
            "read:value:0",
            node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT")));
    for (int i = 0; i < 400; i++) {
      String device = "/gpu:" + i % 4;
      pieces.add(variable("v" + i, device));
      pieces.add(
          call(
              "jit" + i,
              "f",
              "DT_RESOURCE",
              "v" + i,
              "_XlaMustCompile=b: true",
              i == 7 ? "/cpu:0" : device));
    }

    assertEquals(
        List.of("jit7: change device /cpu:0 to /device:GPU:3"),
        edits("cpu=1,gpu=4", pieces.toArray(new String[0])));
  }

  @ParameterizedTest
  @CsvSource({
    "/job:worker/task:7/gpu:1, /job:worker/device:GPU:1",
    "/job:ps/gpu:0, /job:ps",
    "/job:chief/task:1/cpu:0, /device:CPU:0",
    "/gpu:7, /device:GPU:*",
    "/device:TPU:0, ''"
  })
  void keepsWhatItCanOfARequest(String before, String after) {
    Model model = Models.of(input("x", before));
    fix(model, TWO_JOBS);

    assertEquals(after, model.main().nodes().get(0).device());
  }

  /** By default {@code tf.saved_model.load} makes variables on the first device. */
  @Test
  void aCompiledCallOnTheSecondGpuMovesToTheFirstCpu() {
    List<String> edits =
        edits(
            "cpu=2",
            variable("v", "/gpu:1"),
            call("jit", "f", "DT_RESOURCE", "v", "_XlaMustCompile=b: true", "/gpu:1"),
            function(
                "f",
                "v DT_RESOURCE",
                "read:value:0",
                node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT")));

    assertEquals(2, edits.size());
    assertTrue(edits.stream().noneMatch(edit -> edit.contains("CPU:1")), edits::toString);
  }

  @Test
  void makesOutWhatAMalformedRequestMeant() {
    assertEquals(
        List.of("x: change device GPU:1 to /device:GPU:1"),
        edits(TWO_JOBS, input("x", "/here").replace("/here", "GPU:1")));
  }

  @Test
  void curesFunctionsThatAreCompiledOrNeverCalledAndDanglingTies() {
    assertEquals(
        List.of(
            "x: drop loc:@gone from _class",
            "n in function compiled: clear device /gpu:0",
            "n in function uncalled: clear device /gpu:0"),
        edits(
            "cpu=1",
            input("x", "@gone"),
            call("jit", "compiled", "DT_FLOAT", "x", "_XlaMustCompile=b: true"),
            function("compiled", "a DT_FLOAT", "n:y:0", floats("n", "Neg", "a", "/gpu:0")),
            function("uncalled", "a DT_FLOAT", "n:y:0", floats("n", "Neg", "a", "/gpu:0"))));
  }

  @Test
  void curesTheObjectGraph() {
    Model model = Model.read(Corpus.fixture("savedmodels/gpu_pinned"));
    model.savedObjects().get(0).setDevice("/job:localhost/device:GPU:0");
    model.savedObjects().get(1).setDevice("/device:CPU:0");
    fix(model, "cpu=1");

    assertEquals(
        List.of("/job:localhost", "/device:CPU:0"),
        model.savedObjects().stream().limit(2).map(SavedObject::device).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"w", "w_1"})
  void theObjectGraphFollowsAVariableThatMoves(String nameInMainGraph) {
    Model model =
        Models.of(
            "graph_def {",
            input("anchor", "/gpu:1"),
            input("anchor2", "/gpu:1", "@anchor"),
            variable(nameInMainGraph, "/gpu:0", "@anchor", "@anchor2"),
            "} object_graph_def { nodes { variable { name: 'w' device: '/gpu:0' } } }");
    fix(model, "cpu=1,gpu=2");

    assertEquals("/device:GPU:1", model.savedObjects().get(0).device());
  }

  /** Pinning the call would be as few edits, but Python loads the variable onto CPU:0. */
  @ParameterizedTest
  @ValueSource(strings = {"", "/gpu:0"})
  void aSavedVariableMovesToACompiledCallOnTheDefaultDevice(String callsRequest) {
    Model model =
        Models.of(
            "graph_def {",
            variable("w", "/cpu:1"),
            Models.call("jit", "f", "DT_RESOURCE", "w", "_XlaMustCompile=b: true"),
            Models.function(
                "f",
                "v DT_RESOURCE",
                "read:value:0",
                node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT")),
            "} object_graph_def { nodes { variable { name: 'w' device: '/cpu:1' } } }");
    Node call = model.main().node("jit").orElseThrow();
    call.setDevice(callsRequest);
    Repair repair = fix(model, "cpu=2");

    assertTrue(repair.isSound());
    assertTrue(List.of("", "/device:CPU:0").contains(call.device()), call::device);
    assertEquals("/device:CPU:0", model.savedObjects().get(0).device());
  }

  @Test
  void anOverriddenRequestIsSound() {
    String reader = node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT", "/gpu:7");

    assertEquals(List.of(), edits("cpu=1", variable("v", "/cpu:0"), reader));
  }

  @Test
  void anIncurableModelIsLeftAsItWas() {
    Model model =
        Models.of(input("x", "/gpu:0", "@gone"), floats("a", "Neg", "b"), floats("b", "Neg", "a"));
    Repair repair = fix(model, "cpu=1");

    Node x = model.main().nodes().get(0);
    assertFalse(repair.isSound());
    assertEquals(List.of(Code.CYCLE), repair.incurable().stream().map(Diagnostic::code).toList());
    assertEquals("/gpu:0", x.device());
    assertEquals(List.of("gone"), x.colocations());
  }

  @ParameterizedTest
  @CsvSource({
    "/job:old/task:1/gpu:0, old=worker, /job:worker/task:1/device:GPU:0",
    "/job:old/task:1/cpu:0, /job:old/task:1=/job:ps, /job:ps/device:CPU:0",
    "/gpu:3, GPU:3=GPU:1, /device:GPU:1",
    "/job:ps/gpu:0, gpu=cpu, /job:ps/device:CPU:0",
    "/job:worker/gpu:0, /job:worker=, /device:GPU:0",
    "/gpu:0, GPU:1=CPU:0, /gpu:0"
  })
  void aMoveRewritesTheFieldsThatItNames(String before, String move, String after) {
    Model model = Models.of(input("x", before));
    Repair repair = fix(model, TWO_JOBS, move);

    assertEquals(after, model.main().nodes().get(0).device());
    assertEquals(before.equals(after), !repair.idleMoves().isEmpty());
  }

  @Test
  void aMovedRequestNamesNoAbsentDeviceEvenWhereItIsOverridden() {
    Model model =
        Models.of(
            variable("v", "/job:ps/task:0"),
            node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT", "/job:ps/task:1"));
    fix(model, "cpu=1", "ps=localhost");

    assertEquals(
        List.of("/job:localhost/task:0", "/job:localhost"),
        model.main().nodes().stream().map(Node::device).toList());
  }

  @Test
  void twoMovesSwapDevices() {
    Model model = Models.of(input("a", "/gpu:0"), input("b", "/gpu:1"));
    fix(model, TWO_JOBS, "GPU:0=GPU:1", "GPU:1=GPU:0");

    assertEquals(
        List.of("/device:GPU:1", "/device:GPU:0"),
        model.main().nodes().stream().map(Node::device).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ps", "=", "a=b=c", "/gpu:x=/cpu:0", "ps=chief"})
  void refusesAMoveThatIsMalformedOrLeadsNowhere(String move) {
    assertThrows(InputException.class, () -> fix(Models.of(input("x")), TWO_JOBS, move));
  }
}
