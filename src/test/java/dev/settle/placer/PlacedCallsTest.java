package dev.settle.placer;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.placer.check.Check;
import dev.settle.placer.check.CopyTotal;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacedCallsTest {
  /** Returns the path of each body and the number of paths that lead to it. */
  private static List<String> counts(String... pieces) {
    Cluster cluster = Cluster.parse("cpu=2");
    PlacedCalls graph =
        PlacedCalls.of(Placer.place(Models.of(pieces), cluster, PlacerOptions.DEFAULT));
    return IntStream.range(0, graph.bodies().size())
        .mapToObj(body -> graph.bodies().get(body) + " " + graph.pathCount(body))
        .toList();
  }

  private static String calling(String name, String callee) {
    return function(name, "in DT_FLOAT", "c:output:0", call("c", callee, "DT_FLOAT", "in"));
  }

  private static Run check(String fixture, String... options) {
    Object[] start = {"check", Corpus.fixture("report/" + fixture), "--devices", "cpu=1,gpu=2"};
    return Run.settle(Stream.of(start, options).flatMap(Arrays::stream).toArray());
  }

  @Test
  void callsOnOneDeviceShareABodyAndAllThatItCalls() {
    assertEquals(
        List.of("main 1", "a/ 2", "far/ 1", "a/c/ 2", "far/c/ 1"),
        counts(
            input("x"),
            call("a", "f", "DT_FLOAT", "x", "/cpu:0"),
            call("b", "f", "DT_FLOAT", "x", "/cpu:0"),
            call("far", "f", "DT_FLOAT", "x", "/cpu:1"),
            calling("f", "g"),
            function("g", "in DT_FLOAT", "in")));
  }

  @Test
  void theCallThatClosesACycleIsLeftOut() {
    assertEquals(
        List.of("main 1", "a/ 1", "b/ 2"),
        counts(
            input("x"),
            call("a", "f", "DT_FLOAT", "x"),
            call("b", "g", "DT_FLOAT", "x"),
            calling("f", "g"),
            calling("g", "f")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"report/nested-calls.pbtxt", "savedmodels/control_flow", "savedmodels/gpu_pinned"})
  void sharedBodiesGiveTheTotalOfOneBodyForEachCall(String fixture) {
    Model model = Model.readLeniently(Corpus.fixture(fixture));
    Check check =
        Check.run(model, Cluster.parse("cpu=1,gpu=2"), PlacerOptions.DEFAULT.withSoft(true));
    PlacedCalls expanded = PlacedCalls.among(check.placement(), check.placement().bodies());
    assertFalse(check.copies().isEmpty());
    assertEquals(CopyTotal.of(Check.copiesIn(expanded)), CopyTotal.of(check.copies()));
  }

  @Test
  void checkCountsACopyOnceForEachCall() {
    String text = check("repeated-calls.pbtxt").out();
    assertTrue(text.contains("for 'c1/m'. This happens in each of 3 calls"), text);
    assertTrue(text.contains("4 copies (2.5 MiB)."), text);
    assertTrue(check("repeated-calls.pbtxt", "--format", "json").out().contains("\"calls\":3"));
    assertTrue(check("shared-callees.pbtxt").out().contains("524288 copies (8.0 GiB)."));
  }
}
