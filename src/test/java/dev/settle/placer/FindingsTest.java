package dev.settle.placer;

import static dev.settle.placer.Placements.SOFT;
import static dev.settle.placer.Placements.STRICT;
import static dev.settle.placer.Placements.kinds;
import static dev.settle.placer.Placements.only;
import static dev.settle.placer.Placements.place;
import static dev.settle.placer.Placements.read;
import static dev.settle.placer.Placements.texts;
import static dev.settle.placer.Placements.where;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.device.DeviceName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static final String TWO_JOBS = "ps:1:cpu=1;worker:1:cpu=1";

  @Test
  void everyErrorIsFoundInOneRunAndTheRestIsPlaced() {
    Placement placement =
        place(
            "gpu=1",
            STRICT,
            input("x"),
            floats("far", "Neg", "x", "/gpu:3"),
            floats("text", "AsString", "x", "/gpu:0"),
            floats("odd", "Neg", "x", "/gpu:zero"),
            node("custom", "Mystery", "x"),
            floats("orphan", "Neg", "ghost"),
            floats("fine", "Neg", "far"));
    assertEquals(
        List.of(
            "error unknown-op",
            "error missing-input",
            "error malformed-device",
            "error no-such-device",
            "error no-kernel-on-device"),
        kinds(placement));
    assertEquals("GPU:0", where(placement, "fine"));
    assertEquals("-", where(placement, "far"));
    assertEquals("-", where(placement, "custom"));
  }

  @Test
  void nodesThatAskForOneAbsentDeviceAreOneFinding() {
    Placement placement =
        place("gpu=1", STRICT, input("a", "/gpu:3"), input("b", "/device:GPU:3"), input("c", "@a"));
    Diagnostic finding = only(placement, "error no-such-device");
    assertEquals(Set.of("a", "b", "c"), Set.copyOf(finding.nodes()));
    assertEquals(
        List.of(
            new Edit.SetDevice("", "a", "/device:GPU:0"),
            new Edit.SetDevice("", "b", "/device:GPU:0")),
        finding.fix().edits());
  }

  @Test
  void aResourceConflictNamesBothVariablesAndTheOpThatJoinsThem() {
    Placement placement =
        place(
            "gpu=2",
            SOFT,
            variable("w", "/gpu:0"),
            variable("sum", "/gpu:1"),
            input("x"),
            floats("step", "ResourceApplyAdagrad", "w", "sum", "x", "x"),
            floats("again", "ResourceApplyAdagrad", "sum", "w", "x", "x"));
    Diagnostic finding = only(placement, "error resource-conflict");
    assertEquals(
        List.of(
            "'sum' asks for /gpu:1, and creates a resource there.",
            "'w' asks for /gpu:0, and creates a resource there.",
            "'step' takes a resource from 'w', so they share a device.",
            "'step' takes a resource from 'sum', so they share a device."),
        texts(finding.cause()));
    assertTrue(finding.nodes().contains("again"));
    assertEquals(List.of(new Edit.SetDevice("", "sum", "/device:GPU:0")), finding.fix().edits());
  }

  @Test
  void aTieAcrossJobsIsAnErrorThatSoftPlacementDrops() {
    String[] model = {variable("table", "/job:ps"), input("shape", "/job:worker", "@table")};
    Diagnostic error = only(place(TWO_JOBS, STRICT, model), "error colocation-conflict");
    assertEquals(List.of(new Edit.SetDevice("", "shape", "")), error.fix().edits());
    Diagnostic warning = only(place(TWO_JOBS, SOFT, model), "warning colocation-dropped");
    assertEquals(List.of(new Edit.DropColocation("", "shape", "table")), warning.fix().edits());
  }

  @Test
  void aResourceEdgeOverridesARequestEvenWithoutSoftPlacement() {
    Placement placement =
        place(
            "gpu=2",
            STRICT,
            variable("v", "/cpu:0"),
            read("a", "v", "/gpu:1"),
            read("b", "v", "/gpu:1"));
    Diagnostic finding = only(placement, "warning request-overridden");
    assertEquals(Set.of("a", "b", "v"), Set.copyOf(finding.nodes()));
    assertEquals("CPU:0", where(placement, "a"));
    assertFalse(placement.hasErrors());
  }

  @Test
  void softPlacementWarnsOfEachKindOfDroppedRequest() {
    Placement placement =
        place(
            "gpu=3",
            SOFT,
            input("x", "/gpu:7"),
            floats("text", "AsString", "x", "/gpu:0"),
            input("one", "/gpu:1"),
            input("two", "/gpu:2", "@one"));
    List<String> messages = placement.diagnostics().stream().map(Diagnostic::message).toList();
    assertEquals(Collections.nCopies(3, "warning request-dropped"), kinds(placement));
    assertTrue(messages.get(0).endsWith("the cluster has no such device."), messages.get(0));
    assertTrue(messages.get(1).endsWith("runs only on CPU."), messages.get(1));
    assertTrue(messages.get(2).endsWith("ask for different devices."), messages.get(2));
    assertEquals(Set.of("one", "two"), Set.copyOf(placement.diagnostics().get(2).nodes()));
  }

  @Test
  void aRequestThatIsMetDrawsNoWarning() {
    assertEquals(
        List.of(),
        kinds(place("gpu=2", SOFT, variable("v", "/gpu:1"), read("r", "v", "/device:GPU:*"))));
  }

  @Test
  void aDanglingLabelStillTiesItsHolders() {
    Placement placement =
        place("gpu=2", STRICT, input("a", "/gpu:1", "@gone"), input("b", "@gone"));
    Diagnostic finding = only(placement, "warning dangling-colocation");
    assertTrue(finding.message().contains("import_graph_def"));
    assertEquals(2, finding.fix().edits().size());
    assertEquals("GPU:1", where(placement, "b"));
  }

  @Test
  void aCycleListsItsNodesAndNotThoseAfterIt() {
    Placement placement =
        place(
            "cpu=1",
            STRICT,
            floats("a", "Neg", "b"),
            floats("b", "Neg", "a"),
            floats("c", "Neg", "b"));
    assertEquals(List.of("a", "b"), only(placement, "error cycle").nodes());
  }

  @Test
  void aMergeThatWaitsForANextIterationIsACycleToTensorFlow() {
    Placement placement =
        place(
            "cpu=1",
            STRICT,
            input("x"),
            floats("next", "NextIteration", "x"),
            floats("merge", "Merge", "N=i: 2", "x", "x", "^next"));
    assertEquals(List.of("merge"), only(placement, "error cycle").nodes());
  }

  @Test
  void aCustomOpCanBeDeclaredCpuOnlyAndThenHoldsItsResources() {
    String[] model = {variable("v"), node("custom", "Mystery", "v"), input("x")};
    Placement placement = place("gpu=1", STRICT.withCustomOpsOnCpu(true), model);
    assertEquals(List.of(), kinds(placement));
    assertEquals(
        List.of("CPU:0", "CPU:0", "GPU:0"),
        List.of(where(placement, "custom"), where(placement, "v"), where(placement, "x")));
  }

  @Test
  void aClientTrustsAnotherTaskToHaveAKernel() {
    String[] model = {
      input("x"),
      floats(
          "sum",
          "NcclAllReduce",
          "x",
          "/job:worker",
          "reduction=s: 'sum'",
          "num_devices=i: 1",
          "shared_name=s: 's'")
    };
    only(place(TWO_JOBS, STRICT, model), "error no-kernel");
    PlacerOptions fromPs = STRICT.withClient(DeviceName.parse("/job:ps").orElseThrow());
    assertEquals(List.of(), kinds(place(TWO_JOBS, fromPs, model)));
  }

  @Test
  void aLongChainOfTiesGetsAShortExplanation() {
    List<String> model = new ArrayList<>(List.of(variable("n0", "/gpu:0")));
    for (int i = 1; i <= 20_000; i++) {
      model.add(node("n" + i, "Identity", "n" + (i - 1), "T=DT_RESOURCE"));
    }
    model.add(variable("other", "/gpu:1", "@n20000"));
    Diagnostic finding =
        only(place("gpu=2", STRICT, model.toArray(new String[0])), "error resource-conflict");
    assertEquals(4, finding.cause().size());
    assertTrue(finding.nodes().containsAll(List.of("n0", "other")));
  }
}
