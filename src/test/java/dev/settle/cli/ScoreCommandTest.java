package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each expected value here is worked out from the definitions, in the comment beside it. */
class ScoreCommandTest {
  /** Node 1 feeds 2 and 3, which feed 4. Node 5 is the gradient of 4, and must stay with it. */
  private static final String DIAMOND =
      """
      {"maxFPGAs": 2, "maxCPUs": 1, "maxSizePerFPGA": 10,
       "nodes": [
        {"id": 1, "fpgaLatency": 1, "cpuLatency": 10, "size": 4},
        {"id": 2, "fpgaLatency": 2, "cpuLatency": 20, "size": 4},
        {"id": 3, "fpgaLatency": 3, "cpuLatency": 30, "size": 4},
        {"id": 4, "fpgaLatency": 4, "cpuLatency": 40, "size": 1, "colorClass": 7},
        {"id": 5, "fpgaLatency": 5, "cpuLatency": 50, "size": 1, "colorClass": 7,
         "isBackwardNode": 1, "supportedOnFpga": 1}],
       "edges": [
        {"sourceId": 1, "destId": 2, "cost": 0.5}, {"sourceId": 1, "destId": 3, "cost": 0.5},
        {"sourceId": 2, "destId": 4, "cost": 0.25}, {"sourceId": 3, "destId": 4, "cost": 0.125},
        {"sourceId": 4, "destId": 5, "cost": 8}]}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # The second accelerator reads node 1 twice, and pays once: 2 + 3 + 4 + 5 + 0.5.
          max-load         | []      | [[1], [2, 3, 4, 5]] | 14.5
          # Node 5 follows its class. The blocks run in turn: (1 + 0.5) + 14.5.
          latency          | []      | [[1], [2, 3, 4]]    | 16
          # A CPU pays for no transfer: 20 + 30.
          max-load-ordered | [[2,3]] | [[1], [4, 5]]       | 50
          # CPU nodes run side by side: 1.5 + 30 + (9 + 0.25 + 0.125).
          latency          | [[2,3]] | [[1], [4, 5]]       | 40.875
          # Any split will do: 1 + 4 + 5 + 0.5 + 0.25 + 0.125.
          max-load         | []      | [[1, 4, 5], [2, 3]] | 10.875
          """)
  void computesTheObjective(String objective, String cpus, String fpgas, double value)
      throws IOException {
    JsonNode result = score(DIAMOND, objective, cpus, fpgas, 0);
    assertEquals(value, result.get("value").asDouble(), 1e-12);
    assertTrue(result.get("feasible").asBoolean());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          max-load         | [[1, 2, 3], [4, 5]]      | memory           | 12 bytes, over its memory cap of 10
          max-load         | [[1, 2, 4], [3, 5]]      | colocation       | node 4 on accelerator:0 and node 5
          max-load         | [[1], [2, 3], [4, 5]]    | too-many-devices | uses 3, and there are 2
          max-load         | [[1], [2, 4, 5]]         | unplaced         | node 3
          max-load         | [[1, 2], [2, 3, 4, 5]]   | duplicate        | node 2
          max-load-ordered | [[1, 4, 5], [2, 3]]      | order            | accelerator:0
          latency          | [[1, 4, 5], [2, 3]]      | cycle            | accelerator:1
          """)
  void namesEachViolation(String objective, String fpgas, String code, String words)
      throws IOException {
    JsonNode violations = score(DIAMOND, objective, "[]", fpgas, 1).get("violations");
    assertEquals(1, violations.size());
    assertEquals(code, violations.get(0).get("code").asText());
    assertTrue(violations.get(0).get("message").asText().contains(words), violations.toString());
  }

  @Test
  void refusesAnUnsupportedNode() throws IOException {
    String graph = DIAMOND.replace("\"supportedOnFpga\": 1", "\"supportedOnFpga\": false");
    JsonNode result = score(graph, "max-load", "[]", "[[1], [2, 3, 4, 5]]", 1);
    assertEquals("unsupported", result.at("/violations/0/code").asText());
  }

  @Test
  void followsTheRunningOrder() throws IOException {
    String graph = Files.readString(Corpus.example("planning/branches.json"));
    // 1: 0-4, 4: 4-11, 2: 9-14, 3: 7-13, 6: 16-20, 5: 20-24, 7: 20-25, 8: 27-30.
    JsonNode result = score(graph, "makespan", "[]", "[[1, 4], [2, 5, 8], [3, 6, 7]]", 0);
    assertEquals(30, result.get("value").asDouble());
    JsonNode stuck = score(graph, "makespan", "[]", "[[1, 4], [5, 2, 8], [3, 6, 7]]", 1);
    assertEquals("cycle", stuck.at("/violations/0/code").asText());
    assertTrue(stuck.get("value").isNull());
  }

  @Test
  void refusesAnUnknownNode() throws IOException {
    Run run = run(DIAMOND, "max-load", "[]", "[[1, 9]]");
    assertEquals(2, run.status());
    assertTrue(run.err().contains("fpgas[0][1]: unknown node 9"), run.err());
  }

  private JsonNode score(String graph, String objective, String cpus, String fpgas, int status)
      throws IOException {
    Run run = run(graph, objective, cpus, fpgas);
    assertEquals(status, run.status(), run.toString());
    return new ObjectMapper().readTree(run.out());
  }

  private Run run(String graph, String objective, String cpus, String fpgas) throws IOException {
    Path file = Files.writeString(folder.resolve("graph.json"), graph);
    String text = "{\"cpus\": " + cpus + ", \"fpgas\": " + fpgas + "}";
    Path split = Files.writeString(folder.resolve("split.json"), text);
    return Run.settle("score", file, split, "--objective", objective, "--format", "json");
  }
}
