package dev.settle.placer;

import static dev.settle.placer.Placements.SOFT;
import static dev.settle.placer.Placements.STRICT;
import static dev.settle.placer.Placements.kinds;
import static dev.settle.placer.Placements.only;
import static dev.settle.placer.Placements.place;
import static dev.settle.placer.Placements.read;
import static dev.settle.placer.Placements.where;
import static dev.settle.placer.Placements.why;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BodiesTest {
  /** A serialised ConfigProto with allow_soft_placement. */
  private static final String SOFT_CONFIG = "config_proto=s: '8\\001'";

  /** One that only sets log_device_placement. */
  private static final String STRICT_CONFIG = "config_proto=s: '@\\001'";

  private static final String PINNED =
      function("f", "x DT_FLOAT", "y:y:0", floats("y", "Neg", "x", "/gpu:3"));

  @Test
  void aBodyIsPlacedForEachCallAndPrefersItsDevice() {
    Placement placement =
        place(
            "gpu=3",
            STRICT,
            input("x"),
            variable("v", "/cpu:0"),
            call("one", "f", "DT_FLOAT, DT_RESOURCE", "x", "v", "/gpu:1"),
            call("two", "f", "DT_FLOAT, DT_RESOURCE", "x", "v", "/gpu:2"),
            function(
                "f",
                "x DT_FLOAT, v DT_RESOURCE",
                "y:z:0",
                read("r", "v"),
                floats("y", "Mul", "x", "r:value:0")));
    assertEquals(
        List.of("", "one/", "two/"), placement.bodies().stream().map(PlacedBody::path).toList());
    assertEquals("GPU:1", where(placement, "one/y"));
    assertEquals("GPU:2", where(placement, "two/y"));
    assertEquals("CPU:0", where(placement, "two/r"));
    assertTrue(
        why(placement, "two/r")
            .contains("'two/r' takes a resource from 'two/v', so they share a device."));
  }

  @Test
  void aBodyThatCannotBePlacedIsAWarningUnlessBodiesCount() {
    String[] model = {input("x"), call("c", "f", "DT_FLOAT", "x"), PINNED};
    only(place("cpu=1", STRICT, model), "warning no-such-device");
    Diagnostic error = only(place("cpu=1", STRICT.withBodies(true), model), "error no-such-device");
    assertEquals("c/y", error.nodes().get(0));
    assertEquals(List.of(new Edit.SetDevice("f", "y", "/device:CPU:0")), error.fix().edits());
  }

  @Test
  void aBodyFollowsTheConfigurationOfItsCallOrElseThatOfItsCaller() {
    only(placeCall(STRICT, "x", SOFT_CONFIG), "warning request-dropped");
    only(placeCall(SOFT, "x", STRICT_CONFIG), "error no-such-device");
    only(placeCall(SOFT, "x"), "warning request-dropped");
  }

  private static Placement placeCall(PlacerOptions options, String... parts) {
    return place(
        "cpu=1", options.withBodies(true), input("x"), call("c", "f", "DT_FLOAT", parts), PINNED);
  }

  @Test
  void strictPlacementIgnoresConfigurationsAndCoversFunctionsThatNothingCalls() {
    Cluster cpu = Cluster.parse("cpu=1");
    Model called = Models.of(input("x"), call("c", "f", "DT_FLOAT", "x", SOFT_CONFIG), PINNED);
    only(Placer.placeStrictly(called, cpu, SOFT), "error no-such-device");
    Model uncalled = Models.of(input("x"), PINNED);
    assertEquals(List.of(), kinds(Placer.place(uncalled, cpu, STRICT.withBodies(true))));
    assertEquals(
        "f/y",
        only(Placer.placeStrictly(uncalled, cpu, STRICT), "error no-such-device").nodes().get(0));
  }

  @Test
  void aFunctionCalledByNameRunsOnTheDeviceOfItsCall() {
    Placement placement =
        place("gpu=4", STRICT.withBodies(true), input("x"), node("c", "f", "x", "/gpu:1"), PINNED);
    assertEquals("GPU:1", where(placement, "c/y"));
    only(placement, "warning request-overridden");
  }

  @Test
  void aCompiledBodyIsWhollyOnTheDeviceOfItsCall() {
    Placement placement =
        place(
            "gpu=4",
            STRICT,
            input("x"),
            call("c", "f", "DT_FLOAT", "x", "/gpu:1", "_XlaMustCompile=b: true"),
            PINNED);
    assertEquals("GPU:1", where(placement, "c/y"));
    assertTrue(placement.bodies().get(1).isCompiled());
  }

  @Test
  void aRecursiveCallIsListedOnce() {
    Placement placement =
        place(
            "cpu=1",
            STRICT.withBodies(true),
            input("x"),
            call("c", "f", "DT_FLOAT", "x"),
            function("f", "x DT_FLOAT", "again:output:0", call("again", "f", "DT_FLOAT", "x")));
    assertEquals(List.of(), kinds(placement));
    assertEquals(2, placement.bodies().size());
  }

  @Test
  void callsThatDoubleAtEachLevelArePlacedOnceAndRefusedOnlyIfExpanded() {
    String[] model = nested(40, 2);
    Placement placement = place("cpu=1", STRICT, model);
    assertEquals(42, placement.distinctBodies().size());
    assertEquals("CPU:0", where(placement, "c/" + "c1/".repeat(40) + "y"));
    assertRefused("limit of 20000000 nodes", placement::bodies);
    assertRefused("limit of 20000000 nodes", () -> place("cpu=1", STRICT.withInline(true), model));
  }

  @Test
  void nestingPastTheLimitIsRefused() {
    assertEquals(List.of(), kinds(place("cpu=1", STRICT.withInline(true), nested(150, 1))));
    assertRefused("limit of 200 levels", () -> place("cpu=1", STRICT, nested(3000, 1)));
  }

  private static void assertRefused(String reason, Runnable action) {
    String message = String.valueOf(assertThrows(InputException.class, action::run).getMessage());
    assertTrue(message.contains(reason), message);
  }

  private static String[] nested(int depth, int callsPerLevel) {
    List<String> model = new ArrayList<>(List.of(input("x"), call("c", "f0", "DT_FLOAT", "x")));
    for (int level = 0; level < depth; level++) {
      String[] calls = new String[callsPerLevel];
      for (int i = 0; i < callsPerLevel; i++) {
        calls[i] = call("c" + i, "f" + (level + 1), "DT_FLOAT", "x");
      }
      model.add(function("f" + level, "x DT_FLOAT", "c0:output:0", calls));
    }
    model.add(function("f" + depth, "x DT_FLOAT", "y:y:0", floats("y", "Neg", "x")));
    return model.toArray(new String[0]);
  }
}
