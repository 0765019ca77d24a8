package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.chain;
import static dev.settle.placer.check.Checks.check;
import static dev.settle.placer.check.Checks.copies;
import static dev.settle.placer.check.Checks.headlines;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit.SetDevice;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.fix.Fixer;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Failures of the kinds that users report, and models that other projects saved. */
class DiagnosesTest {
  private static Model report(String name) {
    return Model.readLeniently(Corpus.fixture("reports/" + name));
  }

  @Test
  void aCompiledCallReadsARemoteVariable() {
    Model model = report("compiled-call-reads-remote-variable.pbtxt");
    Check check = check("cpu=2", model);

    Diagnostic error = check.problems().get(0);
    assertEquals(List.of("error xla-remote-variable StatefulPartitionedCall"), headlines(check));
    assertTrue(chain(error).containsAll(List.of("offset", "StatefulPartitionedCall/read_offset")));
    assertTrue(error.cause().get(2).text().contains("the argument 'o'"));
    assertEquals(List.of(new SetDevice("", "offset", "/device:CPU:0")), error.fix().edits());

    Node call = model.main().node("StatefulPartitionedCall").orElseThrow();
    call.op().removeAttribute("_XlaMustCompile");
    assertFalse(check("cpu=2", model).hasErrors());
  }

  @Test
  void anEmbeddingsGradientIsTiedAcrossJobs() {
    Check check =
        check("ps:1:cpu=1;worker:1:cpu=1", report("embedding-gradient-across-jobs.pbtxt"));

    Diagnostic error = check.problems().get(0);
    assertEquals(List.of("error colocation-conflict grad/table_shape"), headlines(check));
    assertTrue(chain(error).contains("table"));
    assertEquals(List.of(new SetDevice("", "grad/table_shape", "")), error.fix().edits());
  }

  @Test
  void gpuTowersAreServedOnACpu() {
    assertEquals(
        List.of(
            "error no-such-device tower0",
            "error no-such-device tower1",
            "warning request-dropped PartitionedCall/total"),
        headlines(check("cpu=1", report("gpu-towers-served-on-cpu"))));
  }

  @Test
  void int32MakesARoundTripThroughTheHost() {
    Check check = check("cpu=1,gpu=1", report("int32-round-trip.pbtxt"));

    assertEquals(List.of(), check.problems());
    assertEquals(
        List.of("host-memory-copy bucket:0 4194304", "host-memory-copy shifted:0 4194304"),
        copies(check));
    assertTrue(check.copies().get(0).to().isHost() && check.copies().get(1).from().isHost());
    assertTrue(check.copies().get(0).note().fix().text().contains("int64 or float"));
  }

  @Test
  void aSaverIsUnderAGpuScope() {
    Model model = report("saver-under-gpu-scope.pbtxt");
    Check check = check("cpu=1,gpu=1", model);

    List<String> named = check.problems().stream().flatMap(one -> one.nodes().stream()).toList();
    assertTrue(named.containsAll(List.of("save/filename", "save/write")));
    assertTrue(named.stream().allMatch(name -> name.startsWith("save/")), named::toString);

    Fixer.fix(model, check.placement().cluster(), PlacerOptions.DEFAULT, List.of());
    Copy largest = check("cpu=1,gpu=1", model).copies().get(0);
    assertEquals("w/read:0", largest.name());
    assertTrue(largest.note().fix().text().contains("only when saving"));
  }

  @Test
  void aModelThatPinsItsFunctionsToGpusGetsOnlyWarningsOnACpu() {
    Check check = check("cpu=1", Model.readLeniently(Corpus.fixture("savedmodels/gpu_pinned")));

    assertEquals(
        List.of("request-dropped", "request-dropped"),
        check.problems().stream().map(one -> one.code().id()).toList());
    assertFalse(check.hasErrors());
  }

  @Test
  void aPublicModelHasAnErrorOnACpuOnlyIfTensorFlowRefusesIt() throws IOException {
    Map<String, List<String>> errors = new TreeMap<>();
    try (Stream<Path> files = Files.walk(Corpus.path("public-models"))) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*\\.(pb|pbtxt|meta)")).toList()) {
        Check check = check("cpu=1", Model.readLeniently(file));
        if (check.hasErrors()) {
          errors.put(
              file.getName(file.getNameCount() - 2).toString(),
              check.problems().stream()
                  .filter(Diagnostic::isError)
                  .map(one -> one.code().id())
                  .toList());
        }
      }
    }

    assertEquals(
        Map.of(
            "decision-forest", List.of("unknown-op", "unknown-op", "unknown-op"),
            "half-plus-two-gpu", List.of("no-such-device"),
            "xla-cpu-text", List.of("invalid-node", "no-such-device")),
        errors);
  }
}
