package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.io.ByteSizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckShardingTest {
  private static final Path NO_RULE = Corpus.fixture("sharding/faults/no_rule.mlir");
  private static final Path LARGE = Corpus.fixture("sharding/faults/out_of_memory.mlir");

  @TempDir private Path folder;

  private static JsonNode noRule(String format) throws IOException {
    Run run = settle("check", NO_RULE, "--format", format);
    assertEquals(0, run.status(), run.err());
    return new ObjectMapper().readTree(run.out());
  }

  private static int lineOf(String text) throws IOException {
    List<String> lines = Files.readAllLines(NO_RULE);
    return 1 + lines.indexOf(lines.stream().filter(line -> line.contains(text)).findFirst().get());
  }

  @Test
  void everyFormatHasTheMlirLineAndThePythonLine() throws IOException {
    int line = lineOf("chlo.erf");
    JsonNode json = noRule("json").at("/diagnostics/0");
    int python = json.at("/source/line").asInt();
    JsonNode sarif = noRule("sarif").at("/runs/0/results/0");
    String[] row = settle("check", NO_RULE, "--format", "tsv").out().strip().split("\t");

    assertEquals(line, json.at("/location/line").asInt());
    assertEquals("faults.py", json.at("/source/file").asText());
    assertEquals("shard-map", json.at("/cure/changes/0/kind").asText());
    assertEquals(line, sarif.at("/locations/0/physicalLocation/region/startLine").asInt());
    assertEquals(python, sarif.at("/relatedLocations/0/physicalLocation/region/startLine").asInt());
    assertEquals(List.of("warning", "no-sharding-rule", "%1"), List.of(row).subList(0, 3));
    assertTrue(row[3].startsWith(NO_RULE + ":" + line + ":"), row[3]);
    assertTrue(row[4].startsWith("faults.py:" + python + ":"), row[4]);
    String place = "chlo.erf at faults.py:%d (MLIR line %d)".formatted(python, line);
    assertTrue(settle("check", NO_RULE).out().contains(place));
  }

  @Test
  void memoryIsCheckedOnlyIfItIsGiven() throws IOException {
    Path cluster =
        Files.writeString(
            folder.resolve("cluster.json"),
            """
            {"version": 1, "devices": [
              {"name": "/job:a/replica:0/task:0/device:CPU:0", "memoryBytes": 1},
              {"name": "/job:a/replica:0/task:0/device:GPU:0", "memoryBytes": 536870912}]}""");

    assertEquals("0 errors, 0 warnings.\n", settle("check", LARGE).out());
    assertEquals(0, settle("check", LARGE, "--devices", "gpu=8").status());
    assertEquals(0, settle("check", LARGE, "--devices", cluster, "--memory", "1 GB").status());
    Run run = settle("check", LARGE, "--devices", cluster);
    assertEquals(1, run.status());
    assertEquals(run.out(), settle("check", LARGE, "--memory", "512MiB").out());
  }

  @Test
  void optionsThatDoNotFitAreRefused() {
    Path model = Corpus.example("broken.pbtxt");
    for (Run run :
        List.of(
            settle("check", LARGE, "--memory", "lots"),
            settle("check", LARGE, "--soft"),
            settle("check", model, "--devices", "cpu=1", "--memory", "1GB"))) {
      assertEquals(2, run.status());
      assertTrue(run.err().contains("--"), run.err());
    }
  }

  @Test
  void aModelHasRowsToo() {
    Run run =
        settle("check", Corpus.example("broken.pbtxt"), "--devices", "gpu=1", "--format", "tsv");

    assertEquals(1, run.status());
    assertTrue(run.out().startsWith("error\tresource-conflict\tweights/slot\t"), run.out());
    run.out().lines().forEach(row -> assertEquals(7, row.split("\t").length, row));
  }

  @Test
  void sizesAreReadAsPeopleTypeThem() {
    assertEquals(OptionalLong.of(80L << 30), ByteSizes.parse("80GiB"));
    assertEquals(OptionalLong.of(1_500_000_000), ByteSizes.parse(" 1.5 gb"));
    assertEquals(OptionalLong.of(16_000_000_000L), ByteSizes.parse("16e9"));
    for (String bad : List.of("", "0", "-1GB", "GiB", "1,5GB", "99999999999TB")) {
      assertEquals(OptionalLong.empty(), ByteSizes.parse(bad), bad);
    }
  }
}
