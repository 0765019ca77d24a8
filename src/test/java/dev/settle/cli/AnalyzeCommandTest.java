package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalyzeCommandTest {
  private static final Path MLIR = Corpus.example("towers.mlir");
  private static final Path MODEL = Corpus.example("towers.pb");

  @TempDir Path folder;

  @Test
  void aRowGivesEachValueWithOneColumnForEachAnalysis() {
    String expected =
        """
        layer|%x|/device:GPU:0,/device:GPU:1|/device:CPU:0
        layer|%y|/device:GPU:0,/device:GPU:1|/device:CPU:0
        main|%batch|/device:CPU:0|/device:GPU:0,/device:GPU:1
        main|%in0|/device:GPU:0|/device:CPU:0
        main|%in1|/device:GPU:1|/device:CPU:0
        main|%out0|/device:GPU:0,/device:GPU:1|/device:CPU:0
        main|%out1|/device:GPU:0,/device:GPU:1|/device:CPU:0
        main|%loss|/device:CPU:0|-
        """;
    assertEquals(
        new Run(0, expected.replace('|', '\t'), ""), settle("analyze", MLIR, "--format", "tsv"));
  }

  private Path withoutDevice(String resultAttributes) throws IOException {
    String program =
        """
        func.func @main(%x: i8) -> (i8 ATTRIBUTES) {
          %three = arith.constant 3 : i8
          %nine = arith.muli %three, %three : i8
          %low = arith.andi %x, %nine : i8
          %unused = arith.muli %x, %x : i8
          %big = arith.cmpi sgt, %low, %nine : i8
          scf.if %big {
            func.call @warn() : () -> ()
          }
          return %low : i8
        }
        func.func private @warn() {
          return
        }
        """;
    return Files.writeString(
        folder.resolve("p.mlir"), program.replace("ATTRIBUTES", resultAttributes));
  }

  @Test
  void aProgramWithNoDeviceShowsItsConstantsRangesAndDeadCode() throws IOException {
    Path file = withoutDevice("");
    String expected =
        """
        FILE: 13 ops, 6 values, no device

        Constant values, other than literals: 1
          %nine = 9 : i8  arith.muli at FILE:3:11

        Integers with a narrower range than their type: 2
          %low in [0, 9]  arith.andi at FILE:4:10
          %big in [0, 0]  arith.cmpi at FILE:6:10

        Dead values, which nothing needs: 1
          %unused  arith.muli at FILE:5:13

        Ops that no run reaches: 3
          in @main      from func.call at FILE:8:5
          all of @warn  from func.return at FILE:13:3

        Add --why VALUE for the reason.
        For every value, add --analysis constants,ranges,liveness --format tsv.
        """;
    assertEquals(
        new Run(0, expected.replace("FILE", file.toString()), ""), settle("analyze", file));
    assertTrue(settle("analyze", file, "--why", "nine").out().startsWith("constants of %nine"));
    assertTrue(settle("analyze", file, "--why", "low").out().startsWith("ranges of %low"));
    assertTrue(
        settle("analyze", file, "--why", "unused")
            .out()
            .endsWith("it reaches no result, effect or branch\n"));
    assertEquals(
        settle("analyze", file, "--format", "tsv", "--analysis", "location,demand"),
        settle("analyze", file, "--format", "tsv"));
  }

  @Test
  void aDeviceOnAResultIsEnoughForTheTableOfDevices() throws IOException {
    Path file = withoutDevice("{tf.device = \"/device:GPU:0\"}");
    assertTrue(settle("analyze", file).out().contains("values on each device"));
  }

  @Test
  void theKindsOfOpWhoseFlowIsUnknownAreNamedOnce() throws IOException {
    String region = "\"other.region\"() ({ \"other.yield\"() : () -> () }) : () -> ()\n";
    Path file = Files.writeString(folder.resolve("unknown.mlir"), region.repeat(3));

    assertEquals(
        "note: the flow of these ops is unknown, so whatever enters one may come out anywhere:"
            + " other.region\n",
        settle("analyze", file, "--format=tsv").err());
  }

  @Test
  void allContextsKeepTheTowersApartAndNameTheAnalysesThatCannot() {
    Run all = settle("analyze", MLIR, "--analysis=location", "--context=all", "--format=tsv");
    Run one = settle("analyze", MLIR, "--analysis=location", "--context=1", "--format=tsv");
    assertEquals(one.out(), all.out());
    assertEquals("", all.err());

    Run mixed = settle("analyze", MLIR, "--analysis=location,ranges", "--context=all");
    assertTrue(mixed.err().strip().endsWith("as with --context 0: ranges"), mixed.err());
  }

  @Test
  void contextKeepsTheTowersApart() {
    Run run = settle("analyze", MLIR, "--analysis=location", "--context=1", "--format=tsv");
    assertTrue(run.out().contains("%out0\t/device:GPU:0\nmain\t%out1\t/device:GPU:1\n"), run.out());
  }

  @Test
  void analysesMayBeListedOrRepeated() {
    assertEquals(
        settle("analyze", MLIR, "--analysis", "sources, liveness,sources", "--format=tsv"),
        settle("analyze", MLIR, "--analysis=sources", "--analysis=liveness", "--format=tsv"));
  }

  @Test
  void theSummaryCountsTheValuesOnEachDevice() {
    List<String> rows = settle("analyze", MODEL, "--format", "tsv").out().lines().toList();
    long living = rows.stream().filter(row -> row.split("\t", -1)[2].contains("GPU:3")).count();
    long wanted = rows.stream().filter(row -> row.split("\t", -1)[3].contains("GPU:3")).count();
    String summary = settle("analyze", MODEL).out().replaceAll(" +", " ");
    assertTrue(living > 0);
    assertTrue(summary.contains(" " + living + " " + wanted + " /device:GPU:3\n"), summary);
    assertTrue(summary.contains(rows.size() + " values"), summary);
  }

  @Test
  void whyLeadsFromEachOriginToTheValue() throws IOException {
    Run run = settle("analyze", MLIR, "--analysis=location", "--why=out0", "--format=json");
    JsonNode why = new ObjectMapper().readTree(run.out()).at("/why/0");
    assertEquals(2, why.get("origins").asInt());
    assertEquals(
        List.of("%in0", "%x", "%y", "%out0"), why.at("/chains/0").findValuesAsText("value"));
    assertEquals(MLIR + ":8:10", why.at("/chains/0/0/position").asText());
  }

  @Test
  void whyTakesAValueOfOneFunctionWithoutItsSigil() {
    String out = settle("analyze", MLIR, "--analysis=location", "--why=@layer:x").out();
    assertTrue(out.startsWith("location of %x in @layer: /device:GPU:0,/device:GPU:1\n"), out);
  }

  @Test
  void aWrappedOpsResultTakesNoOtherValuesName(@TempDir Path folder) throws IOException {
    String islands =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    "%%%d, %%%d = tf_executor.island wraps \"tf.X\"() : () -> tensor<f32>\n"
                        .formatted(2 * i, 2 * i + 1))
            .collect(Collectors.joining());
    String text =
        "func.func @f() { tf_executor.graph {\n" + islands + "tf_executor.fetch }\nreturn }";
    Path file = Files.writeString(folder.resolve("islands.mlir"), text);

    String rows = settle("analyze", file.toString(), "--format=tsv").out();
    assertEquals(18, rows.lines().distinct().count(), rows);
  }

  @Test
  void statsEndStandardError() throws IOException {
    JsonNode stats = new ObjectMapper().readTree(settle("analyze", MODEL, "--stats").err());
    assertEquals(848, stats.get("ops").asInt());
    for (String figure : List.of("readMs", "solveMs", "visits")) {
      assertTrue(stats.get(figure).asDouble() > 0, figure);
    }
  }

  @Test
  void theContentTellsTheKindOfFile() throws IOException {
    for (Path original : List.of(MLIR, MODEL)) {
      Path copy = Files.copy(original, folder.resolve(Files.size(original) + ".txt"));
      assertEquals(
          settle("analyze", original, "--format=tsv"), settle("analyze", copy, "--format=tsv"));
    }
  }

  @Test
  void namesStayText() throws IOException {
    String node = "node { name: 'a\\tb\\n' op: 'Placeholder' device: '\\033[2J' }";
    Path file = Files.writeString(folder.resolve("odd.pbtxt"), node);
    assertEquals(4, settle("analyze", file, "--format=tsv").out().split("\t", -1).length);
    for (String format : List.of("text", "tsv", "json")) {
      Run run = settle("analyze", file, "--format", format);
      assertEquals(0, run.status());
      assertFalse(run.out().contains("\u001b"), format);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--analysis=where, there is no 'where'",
    "--why=nothing, has no value 'nothing'",
    "--context=-1, cannot be negative",
    "--context=deep, must be a number of calls",
    "--format=xml, --format",
    "--analyses=demand, --analysis"
  })
  void badUsageIsExplained(String option, String message) {
    assertRefused(settle("analyze", MLIR, option), message);
  }

  @Test
  void unusableFilesAreRefused() throws IOException {
    assertRefused(settle("analyze", folder.resolve("absent.pb")), "no such file");
    assertRefused(settle("analyze", folder), "no SavedModel");
    assertRefused(settle("analyze", Files.createFile(folder.resolve("empty"))), "is empty");
    for (Path original : List.of(MLIR, MODEL)) {
      byte[] bytes = Files.readAllBytes(original);
      Path cut = folder.resolve(original.getFileName());
      Files.write(cut, Arrays.copyOf(bytes, bytes.length / 2));
      assertRefused(settle("analyze", cut), cut + ":");
    }
  }

  private static void assertRefused(Run run, String message) {
    assertEquals(2, run.status());
    assertEquals("", run.out());
    assertTrue(run.err().contains(message), run.err());
    assertFalse(run.err().contains("\tat "), run.err());
  }
}
