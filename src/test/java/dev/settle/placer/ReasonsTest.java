package dev.settle.placer;

import static dev.settle.placer.Placements.SOFT;
import static dev.settle.placer.Placements.STRICT;
import static dev.settle.placer.Placements.place;
import static dev.settle.placer.Placements.read;
import static dev.settle.placer.Placements.why;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.tensorflow.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ReasonsTest {
  private static final String LOCAL = "/job:localhost/replica:0/task:0/device:";

  @Test
  void theDefaultIsTheFirstGpu() {
    assertEquals(
        List.of(
            "'x' asks for no device.",
            "Of the 3 devices that will do, TensorFlow takes a GPU before a CPU, and then the first by name.",
            "'x' is on " + LOCAL + "GPU:0."),
        why(place("gpu=2", STRICT, input("x")), "x"));
  }

  @Test
  void aTieLeadsBackToTheRequestThatWon() {
    Placement placement =
        place("gpu=2", STRICT, variable("v", "/cpu:0"), read("r", "v", "/gpu:1"), input("x", "@r"));
    assertEquals(
        List.of(
            "'x' asks for no device.",
            "'v' asks for /cpu:0, and creates a resource there.",
            "'r' takes a resource from 'v', so they share a device.",
            "'x' is tied to 'r' by loc:@r in its _class.",
            "No other device of the cluster will do.",
            "'x' is on " + LOCAL + "CPU:0."),
        why(placement, "x"));
    assertTrue(why(placement, "r").contains("That overrides the request of 'r'."));
  }

  @Test
  void theFirstReaderDecidesForAVariableThatAsksForNothing() {
    Placement placement =
        place("gpu=3", STRICT, variable("v"), read("a", "v", "/gpu:2"), read("b", "v", "/gpu:1"));
    assertTrue(why(placement, "b").contains("'a' asks for /gpu:2."));
  }

  @Test
  void aMissingKernelAndSoftPlacementAreTold() {
    List<String> why =
        why(place("gpu=1", SOFT, input("x"), floats("s", "AsString", "x", "/gpu:0")), "s");
    assertTrue(why.get(1).endsWith("which has a kernel only for CPU."), why::toString);
    assertTrue(why.get(2).endsWith("so soft placement allows any device."), why::toString);
  }

  @Test
  void theHeuristicsNameTheNeighbourThatTheyFollow() {
    Placement placement =
        place(
            "gpu=2",
            STRICT,
            input("x"),
            floats("y", "Neg", "x", "/gpu:1"),
            floats("size", "Size", "y"));
    assertTrue(why(placement, "size").contains("'size' reads only a shape, so it stays with 'y'."));
    assertTrue(
        why(placement, "x")
            .get(1)
            .startsWith("'x' has no input, so it goes where all its consumers are, such as '"));
  }

  @Test
  void theClientsTaskIsPreferred() {
    PlacerOptions options = STRICT.withClient(DeviceName.parse("/job:worker/task:1").orElseThrow());
    Placement placement = place("ps:1:cpu=1;worker:2:cpu=1", options, input("x"));
    assertTrue(why(placement, "x").get(1).endsWith("the one in the client's task."));
    assertEquals(OptionalInt.of(2), placement.groups().get(0).device());
  }

  @Test
  void aGroupListsWhereItCouldRunApartFromWhereItAsksTo() {
    Placement placement =
        place(
            "gpu=2",
            STRICT,
            variable("v", "/device:GPU:*"),
            read("r", "v"),
            floats("s", "AsString", "r"));
    ColocationGroup variable = placement.groups().get(0);
    assertEquals("[v, r]", variable.nodes().toString());
    assertEquals(List.of(1, 2, 0), variable.feasible());
    assertEquals(List.of(1, 2), variable.candidates());
    assertEquals(List.of(0), placement.groups().get(1).feasible());
  }

  @Test
  void aTowerStaysOnTheGpuThatItAsksFor() {
    Path file = Corpus.example("towers.pb");
    Model model = Model.readLeniently(file);
    Cluster cluster = Cluster.parse("cpu=1,gpu=4");
    Placement placement = Placer.place(model, cluster, PlacerOptions.DEFAULT.withSoft(true));
    PlacedNode node = placement.find("tower1/net/Conv2D").orElseThrow();
    Optional<DeviceName> device = node.device();
    List<Step> reasons = node.why();
    assertEquals(Optional.of(cluster.device(2).name()), device);
    assertEquals("'tower1/net/Conv2D' asks for /device:GPU:1.", reasons.get(0).text());
  }
}
