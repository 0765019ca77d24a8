package dev.settle.sharding.cost;

import static java.util.stream.Collectors.toCollection;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.ShardingPrediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares predicted collectives with those that XLA's partitioner made, by kind, axes and bytes.
 * The fixtures are programs of {@code bench/collectives}, with the answers that it recorded.
 */
class XlaAgreementTest {
  private record Differences(List<String> missing, List<String> extra) {
    static Differences none() {
      return new Differences(new ArrayList<>(), new ArrayList<>());
    }

    void add(Path program, List<String> actual) throws IOException {
      List<String> predicted = predict(program);
      for (String collective : actual) {
        if (!predicted.remove(collective)) {
          missing.add(program.getFileName() + ": " + collective);
        }
      }
      predicted.forEach(collective -> extra.add(program.getFileName() + ": " + collective));
    }

    void assertAtMost(int mostMissing, int mostExtra) {
      assertTrue(missing.size() <= mostMissing && extra.size() <= mostExtra, this::toString);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "audio_convolution, 0, 0",
    "heat_stencil, 0, 0",
    "periodic_waves, 0, 0",
    "spatial_unet, 0, 0",
    "concatenations_1, 1, 1",
    "convolutions_2, 0, 0",
    "dynamic_slices_0, 0, 0",
    "gathers_1, 0, 0",
    "pads_2, 0, 0",
    "reversals_0, 0, 0",
    "scatters_0, 0, 0",
    "slices_0, 1, 1",
    "whole_dimensions_0, 0, 0",
    "windows_0, 3, 4"
  })
  void predictsEachKindOfOp(String name, int mostMissing, int mostExtra) throws IOException {
    Path folder = Corpus.fixture("sharding/collectives");
    String file = name + ".mlir.gz";
    Differences differences = Differences.none();
    differences.add(folder.resolve(file), recorded(folder).get(file));
    differences.assertAtMost(mostMissing, mostExtra);
  }

  @ParameterizedTest
  @CsvSource({"real, 395, 0, 1", "random, 1033, 50, 65"})
  void predictsTheStoredPrograms(String name, int made, int mostMissing, int mostExtra)
      throws IOException {
    assertPredicts(Corpus.path("stablehlo/" + name), made, mostMissing, mostExtra);
  }

  @Test
  void predictsWholeModels() throws IOException {
    assertPredicts(Corpus.fixture("sharding/real"), 216, 0, 1);
  }

  private static void assertPredicts(Path folder, int made, int mostMissing, int mostExtra)
      throws IOException {
    Map<String, List<String>> recorded = recorded(folder);
    assertEquals(made, recorded.values().stream().mapToInt(List::size).sum());
    Differences differences = Differences.none();
    for (String line : Files.readAllLines(folder.resolve("index.tsv")).stream().skip(1).toList()) {
      String file = line.substring(0, line.indexOf('\t'));
      differences.add(folder.resolve(file), recorded.getOrDefault(file, List.of()));
    }
    differences.assertAtMost(mostMissing, mostExtra);
  }

  private static Map<String, List<String>> recorded(Path folder) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("collectives.tsv"));
    List<String> header = List.of(lines.get(0).split("\t", -1));
    Map<String, List<String>> byInput = new TreeMap<>();
    for (String line : lines) {
      String[] cells = line.split("\t", -1);
      if (cells[header.indexOf("stage")].equals("partitioned")) {
        String kind = cells[header.indexOf("kind")];
        String axes = cells[header.indexOf("axes")];
        byInput
            .computeIfAbsent(cells[0], input -> new ArrayList<>())
            .add(kind + " " + axes + " " + cells[header.indexOf("bytes")]);
      }
    }
    return byInput;
  }

  private static List<String> predict(Path program) throws IOException {
    return ShardingPrediction.of(read(program)).collectives().stream()
        .map(each -> each.kind() + " " + each.axesText() + " " + each.bytes())
        .collect(toCollection(ArrayList::new));
  }

  private static OpGraph read(Path file) throws IOException {
    return MlirReader.read(Corpus.bytes(file), file.toString());
  }
}
