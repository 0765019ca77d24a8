package dev.settle.placer.fix;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import dev.settle.tensorflow.Models;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fixes that concern a model as a whole: its spare functions, meta graphs and default device. */
class WholeModelTest {
  private static final Cluster CPU = Cluster.parse("cpu=1");
  private static final Cluster TWO_GPUS = Cluster.parse("cpu=1,gpu=2");

  private static Model fixture(String name) {
    return Model.readLeniently(Corpus.fixture("advice/" + name));
  }

  private static Repair fix(Model model, Cluster cluster, String... moves) {
    List<Move> parsed = Stream.of(moves).map(Move::parse).toList();
    return Fixer.fix(model, cluster, PlacerOptions.DEFAULT, parsed);
  }

  private static List<String> requests(Body body) {
    return body.nodes().stream().map(Node::device).toList();
  }

  @Test
  void aSpareFunctionThatCannotRunIsLeftAloneAndTheRestIsCured() {
    String gpuOnly =
        floats(
            "sum",
            "NcclAllReduce",
            "a",
            "reduction=s: 'sum'",
            "num_devices=i: 1",
            "shared_name=s: 's'");
    Model model =
        Models.of(
            input("x", "/gpu:0"),
            function("for_gpu", "a DT_FLOAT", "n:y:0", gpuOnly, floats("n", "Neg", "a", "/gpu:0")),
            function("for_all", "a DT_FLOAT", "n:y:0", floats("n", "Neg", "a", "/gpu:0")));
    Repair repair = fix(model, CPU);

    assertTrue(repair.isSound());
    assertEquals(
        List.of("x: clear device /gpu:0", "n in function for_all: clear device /gpu:0"),
        repair.changes().stream().map(Journal.Entry::describe).toList());
  }

  @Test
  void aKerasLstmIsSoundOnACpuAndCuredOfGpuRequests(@TempDir Path folder) throws IOException {
    Files.write(
        folder.resolve("saved_model.pb"), Corpus.bytes(Corpus.fixture("check/keras2-lstm.pb.gz")));
    Model model = Model.readLeniently(folder);
    assertFalse(Check.run(model, CPU, PlacerOptions.DEFAULT).hasErrors());
    Repair unedited = fix(model, CPU);
    assertTrue(unedited.isSound());
    assertEquals(List.of(), unedited.changes());

    model.bodies().forEach(body -> body.nodes().forEach(node -> node.setDevice("/gpu:0")));
    assertTrue(fix(model, CPU).isSound());
    assertFalse(Check.run(model, CPU, PlacerOptions.DEFAULT).hasErrors());
  }

  @Test
  void aCallThatXlaCannotCompileIsNotCalledCured() {
    Repair repair = fix(fixture("compiled-table"), TWO_GPUS);

    assertEquals(
        List.of(Code.XLA_UNSUPPORTED_OP),
        repair.incurable().stream().map(Diagnostic::code).distinct().toList());
  }

  @Test
  void everyMetaGraphIsCuredWhicheverWasRead(@TempDir Path folder) {
    Model train = Model.readLeniently(Corpus.fixture("advice/two-meta-graphs"), Set.of("train"));
    Repairs repairs = Fixer.fixEveryGraph(train, CPU, PlacerOptions.DEFAULT, List.of());
    ModelWriter.write(repairs.models(), folder.resolve("fixed"));

    assertTrue(repairs.isSound());
    assertTrue(Check.run(fixture("two-meta-graphs"), CPU, PlacerOptions.DEFAULT).hasErrors());
    for (Model graph : Model.read(folder.resolve("fixed")).readEveryGraph()) {
      assertFalse(Check.run(graph, CPU, PlacerOptions.DEFAULT).hasErrors());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=GPU:1", "*=GPU:1", "CPU=GPU:1", "CPU:0=GPU:1", "GPU:0=GPU:1", "GPU=GPU:1"})
  void aModelWithNoRequestsMovesToAChosenGpu(String move) {
    Model model = fixture("no-requests");
    Repair repair = fix(model, TWO_GPUS, move);

    assertEquals(List.of(), repair.idleMoves());
    assertEquals("/device:GPU:1", model.savedObjects().get(0).device());
    for (PlacedBody body : Placer.place(model, TWO_GPUS, PlacerOptions.DEFAULT).bodies()) {
      for (Node node : body.body().nodes()) {
        if (new PlacedNode(body, node).purpose() == Purpose.REQUEST) {
          assertTrue(body.device(node).orElseThrow().toString().endsWith("GPU:1"), node::name);
        }
      }
    }
  }

  @Test
  void anOpWithNoGpuKernelStaysOnTheCpuAndARequestStaysAsItIs() {
    Model model =
        Models.of(
            input("x"),
            floats("text", "AsString", "x"),
            floats("y", "Neg", "x", "/gpu:0"),
            floats("z", "Neg", "x"));
    fix(model, TWO_GPUS, "=GPU:1");

    assertEquals(
        List.of("/device:GPU:1", "/device:CPU:0", "/gpu:0", "/device:GPU:1"),
        requests(model.main()));
  }

  @Test
  void aMoveThatMatchesARequestLeavesTheOtherNodesAlone() {
    Model model = Models.of(input("x"), floats("y", "Neg", "x", "/gpu:0"));
    fix(model, TWO_GPUS, "GPU:0=GPU:1");

    assertEquals(List.of("", "/device:GPU:1"), requests(model.main()));
  }
}
