package dev.settle.planning.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.score.Scorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
  /** Under latency a CPU runs any number of tasks at once. */
  @Test
  void tasksThatOverlapGetThreadsOfTheirOwn(@TempDir Path folder) throws IOException {
    Problem problem =
        new Sketch()
            .task("long", 3)
            .task("short", 1)
            .task("next", 1, "short")
            .cpu(1)
            .build(Objective.LATENCY);
    Path file = folder.resolve("trace.json");

    Trace.write(problem, Scorer.score(problem, Plan.of(problem, new int[3])), file);

    List<String> slices = new ArrayList<>();
    for (JsonNode event : new ObjectMapper().readTree(file.toFile()).get("traceEvents")) {
      if (event.get("ph").asText().equals("X")) {
        slices.add(
            "%s on %s from %s for %s"
                .formatted(
                    event.get("name").asText(),
                    event.get("tid"),
                    event.get("ts"),
                    event.get("dur")));
      }
    }
    assertEquals(
        List.of(
            "short on 1 from 0.0 for 1000.0",
            "long on 2 from 0.0 for 3000.0",
            "next on 1 from 1000.0 for 1000.0"),
        slices);
  }
}
