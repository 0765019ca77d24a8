package dev.settle.planning.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.Corpus;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Splits of format version 1 as Settle 0.1.0 wrote them, with the values that it printed. */
class StoredSplitsTest {
  @ParameterizedTest
  @CsvSource({
    "branches, max-load, 33",
    "branches, max-load-ordered, 33",
    "branches, latency, 59",
    "branches, makespan, 29",
    "encoder, max-load, 20.99",
    "encoder, max-load-ordered, 21.26",
    "encoder, latency, 77.35",
    "encoder, makespan, 75.96",
    "experts, max-load, 20.5",
    "experts, max-load-ordered, 21",
    "experts, latency, 25",
    "experts, makespan, 15"
  })
  void aSplitKeepsItsValueAndIsWrittenBackAsItWas(
      String name, String objective, double value, @TempDir Path folder) {
    JsonGraph graph =
        JsonGraph.read(Corpus.example("planning/" + name + ".json"), Goal.parse(objective));
    Path stored = Corpus.fixture("planning/splits-0.1.0/" + name + "." + objective + ".json");
    Path copy = folder.resolve("split.json");

    Split split = graph.readSplit(stored);
    graph.writeSplit(split.requirePlan(), copy);

    assertEquals(value, split.score().cost(), 1e-9);
    assertEquals(Corpus.text(stored), Corpus.text(copy));
  }
}
