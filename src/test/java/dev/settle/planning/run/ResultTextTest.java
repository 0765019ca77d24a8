package dev.settle.planning.run;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.formats.PlacementReader;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The text stays short on a large problem. */
class ResultTextTest {
  private static final int SIZE = 30;

  /** Node n takes n on any of as many accelerators. */
  private static JsonGraph graph() {
    String node = "{\"id\": N, \"fpgaLatency\": N, \"cpuLatency\": 0, \"size\": 0}";
    String nodes =
        IntStream.range(0, SIZE).mapToObj(n -> node.replace("N", "" + n)).collect(joining(","));
    String text =
        """
        {"maxFPGAs": %s, "maxSizePerFPGA": 1, "maxCPUs": 0, "nodes": [%s], "edges": []}"""
            .formatted(SIZE, nodes);
    Path file = Path.of("graph.json");
    return JsonGraph.of(Json.parse(file, text), file, Goal.of(Objective.MAX_LOAD));
  }

  @Test
  void onlyTheBusiestDevicesAreListed() {
    JsonGraph graph = graph();
    Plan oneEach = Plan.of(graph.problem(), IntStream.range(0, SIZE).toArray());

    List<String> lines = ResultText.of(graph, Scorer.score(graph.problem(), oneEach));

    List<String> rows = lines.stream().filter(line -> line.startsWith("accelerator:")).toList();
    assertEquals(16, rows.size());
    assertTrue(rows.get(0).matches("accelerator:29 +1 +29 +0 bytes"), rows.get(0));
    assertTrue(rows.get(15).startsWith("accelerator:14 "), rows.get(15));
    assertEquals("and 14 more devices; --format json lists them all", lines.get(lines.size() - 1));
  }

  @Test
  void aSplitThatPlacesNothingHasNoValueAndOnlyItsFirstViolations() {
    JsonGraph graph = graph();
    Score score =
        new PlacementReader(graph.problem(), Set.of()).read("line", "{\"fpgas\": []}").score();

    List<String> lines = ResultText.of(graph, score);

    assertEquals(
        List.of("feasible: no", "", "violation[unplaced]: node 0 is missing from the split"),
        lines.subList(3, 6));
    assertEquals(
        List.of(
            "violation[unplaced]: node 19 is missing from the split",
            "and 10 more violations; --format json lists them all"),
        lines.subList(24, lines.size()));
  }
}
